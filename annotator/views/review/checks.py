"""Marking a pair as gold or for practice, with the words that are right and wrong."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponseBase, QueryDict
from django.shortcuts import redirect

from annotator.errors import http_status
from annotator.models import Pair, Role
from annotator.reports.review.sheets import Sheet, sheet_of
from annotator.services.checks import LONGEST_NOTE, Key, mark_check, other_order
from annotator.views.base import StudyRequest, render_study, study_page
from predictor.errors import InputError


@study_page(Role.REVIEWER, methods=("GET", "POST"))
def check(request: StudyRequest, pair_id: int) -> HttpResponseBase:
    study = request.study
    sheets = {"this": sheet_of(study, pair_id)}
    pair = sheets["this"].pair
    if other := other_order(pair):
        sheets["other"] = sheet_of(study, other.pk)
    context: dict[str, Any] = {"sheet": sheets["this"], "longest_note": LONGEST_NOTE}
    role = pair.role if sheets["this"].is_check else Pair.Role.GOLD
    keys, status = {order: _first_draft(sheet) for order, sheet in sheets.items()}, 200
    if request.method == "POST":
        role = request.POST.get("role", "")
        keys = {order: _posted_key(request.POST, order) for order in sheets}
        try:
            mark_check(pair, request.user, role, keys["this"], keys.get("other"))
        except InputError as error:
            context["error"], status = str(error), http_status(error)
        else:
            messages.success(request, f"This is now a {role} pair.")
            return redirect("pair", study.slug, pair_id)
    orders = [(order, sheet, keys[order]) for order, sheet in sheets.items()]
    context |= {"role": role, "orders": orders}
    return render_study(request, "review/check.html", context, status)


def _first_draft(sheet: Sheet) -> Key:
    if sheet.is_check or sheet.right or sheet.wrong:
        return Key(sheet.right, sheet.wrong, sheet.pair.gold_note)
    return Key(sheet.final)


def _posted_key(data: QueryDict, order: str) -> Key:
    right, wrong = (data.getlist(f"{order}-{side}") for side in ("right", "wrong"))
    return Key(right, wrong, data.get(f"{order}-note", ""))
