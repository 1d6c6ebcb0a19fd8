"""Serving a photo to those who may see it."""

from django.core.files.storage import default_storage
from django.http import FileResponse, HttpRequest, HttpResponseBase, JsonResponse
from django.views.decorators.http import require_safe

from annotator.api.authentication import bearer_token
from annotator.models import Image, Task
from annotator.services.access import caller_with_token, role_in, user_with_token
from annotator.views.passes import remembered_pass

_CHUNK_BYTES = 2**18


@require_safe
def photo(request: HttpRequest, image_id: int) -> HttpResponseBase:
    image = Image.objects.filter(pk=image_id).exclude(file="").first()
    if image is None or not _may_see(request, image):
        return JsonResponse({"detail": "No such photo, or none that you may see."}, status=404)
    response = FileResponse(default_storage.open(image.file))
    response.block_size = _CHUNK_BYTES
    response["Cache-Control"] = "private, max-age=86400"
    return response


def _may_see(request: HttpRequest, image: Image) -> bool:
    """Researchers see their studies' photos; a participant, only those they were asked about."""
    token = bearer_token(request)
    pass_token = token or remembered_pass(request, image.study_id)
    if pass_token and (caller := caller_with_token(pass_token)):
        pairs = image.pairs.values("pk")
        if Task.objects.filter(participant_id=caller.participant_id, pair__in=pairs).exists():
            return True
    user = user_with_token(token) if token else request.user
    return user is not None and role_in(image.study, user) is not None
