from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.management.base import LocativeCommand, add_json_option
from predictor.errors import InputError
from predictor.midge.learning.parsing import DEFAULT_PARSER, Token, spacy_parser
from predictor.whole_file import whole_file


class Command(LocativeCommand):
    help = (
        "Learn the statistics that descriptions are written from, out of your own captions. "
        "Needs the learn extra and WordNet."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            metavar="CAPTIONS",
            type=Path,
            help="one caption a line, JSON Lines (with boxes, if any), or COCO's captions JSON",
        )
        parser.add_argument(
            "-o", "--output", metavar="PATH", type=Path, required=True, help="the file to write"
        )
        parser.add_argument(
            "--credit", metavar="TEXT", default="", help="whose captions they are; kept in the file"
        )
        parser.add_argument(
            "--parser",
            metavar="MODEL",
            default=DEFAULT_PARSER,
            help=f"an English spaCy model's name or folder (default: {DEFAULT_PARSER})",
        )
        parser.add_argument(
            "--wordnet", metavar="DIR", type=Path, help="the folder of WordNet's data.noun"
        )
        add_json_option(parser)

    def run(self, **options: Any) -> None:
        from predictor.formats.values import naming
        from predictor.midge.learning.captions import read_captions
        from predictor.midge.learning.learn import learn, to_bytes
        from predictor.midge.learning.wordnet import WordNet, find_wordnet

        file, output = options["file"], options["output"]
        images = read_captions(file)
        if output.exists() and output.samefile(file):
            raise InputError(f"{output}: the statistics would overwrite their own captions.")
        with whole_file(output) as stream, self.progress_bar() as progress:
            progress.start("Loading the tagger and WordNet")
            parse = spacy_parser(options["parser"])
            wordnet = WordNet(find_wordnet(options["wordnet"]))

            def watched(texts: Iterable[str]) -> Iterator[list[Token]]:
                progress.start("Tagging captions", sum(len(image.captions) for image in images))
                for tokens in parse(texts):
                    progress.advance()
                    yield tokens
                progress.start("Counting")

            with naming(file):
                document = learn(images, watched, wordnet, credit=options["credit"])
            stream.write(to_bytes(document))
        captions, nouns = document["captions"], len(document["nouns"])
        if options["json"]:
            self.print_json({"captions": captions, "nouns": nouns, "path": str(output)})
        else:
            self.stdout.write(
                f"Learned {nouns:,} nouns from {captions:,} captions.\n"
                f"Use them with: locative describe PATH --statistics {output}"
            )
