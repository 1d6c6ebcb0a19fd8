"""Django's admin, for emergencies and for administrators only.

It holds accounts and roles. Studies and jobs are shown but not edited, because their changes
must pass through the services that keep the queue's counters. Participants are not here at all.
"""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group, User
from django.db.models import QuerySet
from django.http import HttpRequest

from annotator.models import Job, Membership, Study
from annotator.models.accounts import ApiToken
from annotator.services.studies import change_study


def _is_administrator(request: HttpRequest) -> bool:
    return request.user.is_active and getattr(request.user, "is_superuser", False)


admin.site.has_permission = _is_administrator  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = "Locative: emergency admin"
admin.site.unregister([Group, User])


class _ShownOnly(admin.ModelAdmin[Any]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(User)
class AccountAdmin(UserAdmin[User]):
    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False  # reviewers' decisions name them; switch the account off


@admin.register(Membership)
class MembershipAdmin(admin.ModelAdmin[Membership]):
    list_display = ("user", "study", "role")
    list_filter = ("study",)


@admin.register(ApiToken)
class ApiTokenAdmin(_ShownOnly):
    list_display = fields = ("name", "user", "created_at")

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True


@admin.register(Study)
class StudyAdmin(_ShownOnly):
    list_display = fields = ("title", "slug", "state", "created_at")
    actions = ("pause",)

    @admin.action(description="Pause the selected studies")
    def pause(self, request: HttpRequest, studies: QuerySet[Study]) -> None:
        for study in studies.filter(state=Study.State.OPEN):
            change_study(study, {"state": Study.State.PAUSED})


@admin.register(Job)
class JobAdmin(_ShownOnly):
    list_display = ("id", "study", "kind", "state", "attempts", "created_at", "finished_at")
    list_filter = ("state", "kind")
    fields = (*list_display, "step", "done", "total", "error")
