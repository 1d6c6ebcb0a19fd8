"""Every address, as every kind of visitor. The rules are in rules.py."""

import io
import json
import re
import zipfile
from typing import NamedTuple

import pytest
from django.core.files.storage import FileSystemStorage
from django.db import connection, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from annotator.models import Role
from annotator.services import access
from tests.annotator.access.rules import EVERYONE, LISTS, REDIRECTS, RULES, SHOW_PLATFORM_IDS
from tests.annotator.access.world import World

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
_ADMIN_FORMS = {"login", "logout", "password_change"}  # they lead to our own
_WRITE = re.compile(r"\s*(INSERT|UPDATE|DELETE)\b")


def addresses(patterns, arguments=(), namespace=None):
    for pattern in patterns:
        own = (*arguments, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            yield from addresses(pattern.url_patterns, own, pattern.namespace or namespace)
        else:
            yield namespace, pattern.name, own


class Reply(NamedTuple):
    status: int
    location: str
    text: str
    wrote: bool

    @property
    def is_refusal(self):
        to_sign_in = self.location.startswith(("/sign-in/?", "/admin/login/"))
        return self.status in (401, 403, 404) or to_sign_in


class Walk:
    """Sends requests, undoes what each did, and collects what is wrong."""

    def __init__(self):
        self.world, self.faults = World(), []
        self.client = Client(raise_request_exception=False)
        self.fields = {
            "key": self.world.ours.study.join_key,
            "consent": True,
            "prepositions": ["on"],
            "annotator": "a1",
        }

    def send(self, visitor, method, path, fields=None):
        cookies, headers = self.world.visitors[visitor]
        self.client.cookies.clear()
        self.client.cookies.load(cookies)
        is_api = path.startswith("/api/")
        body = json.dumps(fields or self.fields) if is_api else ""
        kind = "json" if is_api else "x-www-form-urlencoded"
        writes = []

        def note(execute, sql, parameters, many, context):
            result = execute(sql, parameters, many, context)
            if _WRITE.match(sql) and "ratecounter" not in sql:
                writes.append(context["cursor"].rowcount or "RETURNING" in sql)
            return result

        with transaction.atomic(), connection.execute_wrapper(note):
            reply = self.client.generic(method, path, body, f"application/{kind}", headers=headers)
            content = reply.getvalue()
            transaction.set_rollback(True)
        if zipfile.is_zipfile(io.BytesIO(content)):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                content = b"".join(map(archive.read, archive.namelist()))
        text = content.decode(errors="replace")
        return Reply(reply.status_code, reply.get("Location", ""), text, any(writes))

    def expect(self, holds, fault, *request):
        if not holds:
            self.faults.append(f"{' '.join(request)}: {fault}")

    def as_everyone(self, name, method, path, allowed):
        for visitor in sorted(EVERYONE):
            request = visitor, method, path
            reply = self.send(*request)
            if visitor in allowed:
                admitted = not reply.is_refusal and reply.status != 405 and reply.status < 500
                self.expect(admitted, f"not admitted ({reply.status})", *request)
            else:
                self.expect(reply.is_refusal, f"not refused ({reply.status})", *request)
                self.expect(not reply.wrote, "refused, but wrote", *request)
            kind = visitor.removesuffix(" token")
            text = reply.text.replace("theirs-OWNER", "") if kind == "other owner" else reply.text
            for secret in self._secrets_from(kind, name, visitor in allowed):
                self.expect(secret not in text, f"shows {secret}", *request)

    def _secrets_from(self, kind, name, is_allowed):
        is_list = name in LISTS
        if not (is_allowed and name in SHOW_PLATFORM_IDS):
            yield "-worker-"
        if not (is_list and kind in ("administrator", "other owner")):
            yield "theirs-"
        if is_list and kind == "other owner":
            yield "ours-"
        if not is_allowed:
            yield from ("ours-table", "ours-lamp", "ours-code")
        if kind not in ("administrator", "owner") and name != "join":
            yield self.world.ours.study.join_key

    def with_their_ids(self, name, arguments):
        """Under our slug, as someone who owns both studies: only the address can refuse."""
        theirs = self.world.theirs.arguments(name, arguments)
        path = reverse(name, kwargs=theirs | {"slug": self.world.ours.study.slug})
        for method in RULES[name]:
            reply = self.send("owner", method, path)
            refused = reply.status in (403, 404) and not reply.wrote
            self.expect(refused, f"takes another study's id ({reply.status})", method, path)


@pytest.mark.django_db
def test_every_url_as_every_role(monkeypatch):
    monkeypatch.setattr(FileSystemStorage, "delete", lambda *_: None)  # no rollback would undo it
    found = list(addresses(get_resolver().url_patterns))
    own = {name: arguments for namespace, name, arguments in found if namespace != "admin"}
    assert len(own) == sum(namespace != "admin" for namespace, *_ in found), "names must differ"
    assert own.keys() == RULES.keys() | REDIRECTS.keys(), "bring rules.py up to date"

    walk = Walk()
    ours, theirs = walk.world.ours, walk.world.theirs
    assert walk.world.visitors.keys() == EVERYONE
    for name, rule in RULES.items():
        path = reverse(name, kwargs=ours.arguments(name, own[name]))
        for method in METHODS:
            if method in rule:
                walk.as_everyone(name, method, path, rule[method])
            else:
                request = min(next(iter(rule.values()))), method, path
                walk.expect(walk.send(*request).status == 405, "takes this method", *request)
    for name, target in REDIRECTS.items():
        walk.expect(walk.send("anonymous", "POST", reverse(name)).location == target, "stays", name)

    for namespace, name, arguments in found:
        if namespace == "admin" and name and not arguments and name not in _ADMIN_FORMS:
            path = reverse(f"admin:{name}")
            for visitor in ("anonymous", "participant", "owner", "administrator token"):
                walk.expect(walk.send(visitor, "GET", path).is_refusal, "open", visitor, path)
            shown = walk.send("administrator", "GET", path)
            walk.expect(shown.status < 500 and "-worker-" not in shown.text, "ids", path)

    borrowing = {"borrow_from": theirs.study.slug}
    reply = walk.send("owner", "PATCH", reverse("api-model", args=[ours.study.slug]), borrowing)
    walk.expect(reply.is_refusal, "borrows a stranger's model")

    access.grant(theirs.study, ours.team[Role.OWNER], Role.OWNER)
    for name, arguments in own.items():
        if "slug" in arguments and set(arguments) - {"slug", "number"}:
            walk.with_their_ids(name, arguments)

    assert not walk.faults, "\n".join(walk.faults)
