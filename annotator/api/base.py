"""What researchers' endpoints share."""

from functools import cache
from typing import Any

from rest_framework.request import Request
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from annotator.models import Role, Study
from annotator.services.access import study_for


class StudyAPIView(APIView):
    """An endpoint under ``/api/studies/SLUG/``. Sets ``study`` and ``role``, or refuses."""

    read_role = Role.READER
    write_role = Role.OWNER
    study: Study
    role: Role

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        needed = self.read_role if request.method in ("GET", "HEAD", "OPTIONS") else self.write_role
        self.study, self.role = study_for(request.user, kwargs["slug"], needed)


def validated(serializer: type[Serializer[Any]], data: Any) -> dict[str, Any]:
    return dict(_validator(serializer).run_validation(data))


@cache
def _validator(serializer: type[Serializer[Any]]) -> Serializer[Any]:
    """Building a serializer's fields costs more than checking a body against them."""
    return serializer()
