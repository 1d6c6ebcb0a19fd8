"""For load balancers and container health checks."""

from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from annotator.database import run


@require_safe
def health(request: HttpRequest) -> JsonResponse:
    try:
        run("SELECT 1")
    except DatabaseError:
        return JsonResponse({"status": "the database is out of reach"}, status=503)
    return JsonResponse({"status": "ok"})
