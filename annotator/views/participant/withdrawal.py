"""A participant withdraws from a study."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from annotator.services.queue import excluding
from annotator.services.queue.exits import Outcome, exit_for
from annotator.views.participant.pages import render_message, render_page, storage_key, visitor
from annotator.views.passes import forget_pass


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def withdraw(request: HttpRequest, slug: str) -> HttpResponse:
    held = visitor(request, slug)
    if held is None:
        return render_message(request, None, "not_joined", 403)
    participant, study = held.participant, held.participant.study
    # An id in a link is only a claim, and must not be enough to erase somebody's work.
    if not held.is_first:
        return render_message(request, study, "withdraw_elsewhere", 403)
    if request.method != "POST":
        return render_page(request, "participant/withdraw.html", study)

    way_out = exit_for(study, Outcome.NO_CONSENT, participant.external_id)
    excluding.withdraw(participant)
    response = render_message(
        request,
        study,
        "withdrawn",
        code=way_out.get("completion_code"),
        url=way_out.get("completion_url"),
        forget=storage_key(participant),
    )
    forget_pass(response, study.pk)
    return response
