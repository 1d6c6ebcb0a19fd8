"""Researchers' Markdown as HTML that is safe to show."""

from functools import lru_cache

from django.utils.safestring import SafeString, mark_safe


@lru_cache(maxsize=32)
def render_markdown(text: str) -> SafeString:
    """Raw HTML stays text. Images are left out: the pages load nothing from elsewhere."""
    import nh3
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = parser.parse(text)
    headings = [token for token in tokens if token.type in ("heading_open", "heading_close")]
    top = min((token.tag for token in headings), default="")
    for token in headings:  # the page has its own h1
        token.tag = "h2" if token.tag == top else "h3"
    html = nh3.clean(
        parser.renderer.render(tokens, parser.options, {}),
        tags=nh3.ALLOWED_TAGS - {"img"},
        url_schemes={"http", "https", "mailto"},
        set_tag_attribute_values={"a": {"target": "_blank"}},
    )
    return mark_safe(html.strip())
