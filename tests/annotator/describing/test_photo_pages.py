import html
import re

import pytest

from annotator.models import Image, Region, Role
from annotator.views.images.finding import PAGE_SIZE
from tests.support.factories import Annotator, add_images, make_study, make_user


@pytest.fixture
def get(client, study):
    client.force_login(make_user(study, Role.READER))
    return lambda path="": client.get(f"/studies/{study.slug}/photos/{path}")


def names(reply):
    return [card["image"].name for card in reply.context["cards"]]


def link(reply, relation):
    match = re.search(rf'rel="{relation}" href="([^"]*)"', reply.text)
    return match and html.unescape(match[1])


def test_paging_passes_every_photo_once_in_both_directions(get, study):
    add_images(study, 2 * PAGE_SIZE)
    pages = [get("?show=paired")]
    while following := link(pages[-1], "next"):
        pages.append(get(following))
    everything = sorted(study.images.values_list("name", flat=True))
    assert [name for page in pages for name in names(page)] == everything
    assert f"{len(everything)} photos" in pages[-1].text
    second = get(link(pages[2], "prev"))
    first = get(link(second, "prev"))
    assert [names(first), names(second)] == [names(pages[0]), names(pages[1])]
    assert link(first, "prev") is None
    assert names(get("?after=zzz")) == names(first)


def test_filters(get, study):
    add_images(study, 1, labels=("diningtable", "c7"))
    odd = study.images.order_by("name").last()
    odd.regions.update(score=0.9)
    Image.objects.create(study=study, name="Lone.jpg", width=9, height=9)
    study.label_names = {"c7": "Kite"}
    study.save()
    for query in ("label=Dining+Table", "label=kite", "label=c7", "show=detected"):
        assert names(get(f"?{query}")) == [odd.name], query
    assert names(get("?name=lone")) == names(get("?show=unpaired")) == ["Lone.jpg"]
    assert "No photo fits" in get("?label=zebra").text
    assert len(names(get("?show=odd&name=%00&after=%00"))) == 6


def test_a_photos_page_ties_nouns_to_boxes_and_lists_its_pairs(get, study):
    Annotator(study).work(lambda task: ["behind"])
    text = get(f"{study.images.first().pk}/?keep_labels=on").text
    for noun in ("dog", "sofa"):
        [classes] = set(re.findall(rf'<bdi class="noun ([^"]*)">{noun}</bdi>', text))
        assert f'<g class="box {classes}">' in text
        assert "mention-" in classes
    assert '<span class="from-crowd">behind</span>' in text
    assert "from-guess" not in text
    assert text.count(f"/studies/{study.slug}/pairs/") == 3  # both orders, and the tab


def test_options_apply_and_a_bad_one_is_explained(get, study):
    path = f"{study.images.first().pk}/"
    assert "from-guess" in get(f"{path}?guess=on").text
    reply = get(f"{path}?length=1&amounts=heaps")
    assert (reply.status_code, reply.context["described"].description.text) == (400, "A dog.")
    assert "heaps is not one of" in reply.text


def test_labels_stay_text(get, study):
    Region.objects.filter(label="dog").update(label="<script>x</script>")
    text = get(f"{study.images.first().pk}/?length=5").text
    assert "<script>x" not in text
    assert "&lt;script&gt;x" in text


def test_an_image_without_objects_or_photo_has_a_page(get, study):
    image = Image.objects.create(study=study, name="bare.jpg", width=9, height=9)
    text = get(f"{image.pk}/").text
    assert "this photo has no objects" in text
    assert "The photo is missing" in text


def test_who_may_look(get, study, client):
    assert get(f"{make_study(images=1).images.get().pk}/").status_code == 404
    paths = ["", f"{study.images.first().pk}/"]
    assert {client.post(f"/studies/{study.slug}/photos/{p}").status_code for p in paths} == {405}
    client.force_login(make_user())
    assert {get(path).status_code for path in paths} == {404}
    client.logout()
    assert {get(path).status_code for path in paths} == {302}
