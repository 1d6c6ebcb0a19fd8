"""Small files that a page or an endpoint offers for download."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def download(name: str, content: str | bytes, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=content_type, headers=headers)


def csv_download(name: str, text: str) -> HttpResponse:
    # Excel needs the byte order mark to read accents; scripts are better off without it.
    content = text.encode("utf-8" if text.isascii() else "utf-8-sig")
    return download(name, content, "text/csv; charset=utf-8")
