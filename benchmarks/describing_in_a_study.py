"""Time the Photos tab and a study's descriptions, on a small study and a huge one, in one run.

    python -m benchmarks.describing_in_a_study [--photos 500000] [--home FOLDER]

Both studies are simulated, in a scratch installation on SQLite, so processor time covers it all.
"""

from functools import partial

from benchmarks.setup_pages import compare, milliseconds, owner_of


def measure(slug, photos):
    from annotator.models import Image

    client = owner_of(slug, photos, 30)
    late = Image.objects.filter(study__slug=slug).order_by("-name")[100]
    pages, api = f"/studies/{slug}/photos/", f"/api/studies/{slug}/"
    paths = {
        "gallery, first page": pages,
        "gallery, a late page": f"{pages}?after={late.name}",
        "gallery, a common label": f"{pages}?label=person",
        "gallery, one file name": f"{pages}?name={late.name}",
        "gallery, a label that none has": f"{pages}?label=unicorn",
        "a photo's page": f"{pages}{late.pk}/",
        "API, one description": f"{api}images/{late.pk}/description/",
        "API, 50 descriptions": f"{api}descriptions/?cursor={late.pk - 200}",
    }

    def visit(path):
        assert client.get(path).status_code == 200, path

    return {name: milliseconds(partial(visit, path)) for name, path in paths.items()}


if __name__ == "__main__":
    compare(measure, __doc__)
