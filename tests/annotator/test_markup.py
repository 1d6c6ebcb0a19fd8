import pytest

from annotator.markup import render_markdown


def test_markdown_keeps_its_structure_under_the_pages_own_heading():
    html = render_markdown("# Terms\n\n### Data\n\n- **one**\n- [two](https://example.org)")
    assert "<h2>Terms</h2>" in html and "<h3>Data</h3>" in html
    assert "<strong>one</strong>" in html
    assert 'href="https://example.org"' in html and "noopener" in html


@pytest.mark.parametrize(
    ("text", "unwanted"),
    [
        ("<script>alert(1)</script>", "<script"),
        ("[x](javascript:alert(1))", "href"),
        ("![x](https://example.org/pixel.png)", "<img"),
        ("| a |\n|--:|\n| b |", "style="),
    ],
)
def test_nothing_active_survives(text, unwanted):
    assert unwanted not in render_markdown(text)
