"""The closed word classes of English that the generator needs. Nothing here is about one noun."""

NUMERAL = "numeral"  # stands for any of them in the statistics
NUMERALS = {
    2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight", 9: "nine",
    10: "ten", 11: "eleven", 12: "twelve",
}  # fmt: skip

# Each vague amount, with the least and the greatest number that it is true of.
_ANY = 1_000_000
AMOUNTS = {
    "a couple of": (2, 2),
    "a pair of": (2, 2),
    "a few": (3, 5),
    "several": (3, 9),
    "some": (2, _ANY),
    "a group of": (3, _ANY),
    "a herd of": (4, _ANY),
    "a flock of": (4, _ANY),
    "a bunch of": (4, _ANY),
    "many": (7, _ANY),
    "a crowd of": (10, _ANY),
}

COLOURS = frozenset(
    {
        "black",
        "white",
        "gray",
        "brown",
        "red",
        "orange",
        "yellow",
        "green",
        "blue",
        "purple",
        "pink",
    }
)
COLOUR = "colour"
# The attribute classes that WordNet does not gather; it supplies the others.
ATTRIBUTE_CLASSES = {
    COLOUR: " ".join(sorted(COLOURS))
    + " golden gold silver tan beige maroon teal colorful multicolored dark pale blond blonde",
    "size": "big large small little tiny huge giant tall short long miniature",
    "material": "wooden wood metal metallic steel plastic glass brick stone leather concrete "
    "ceramic wicker paper cardboard",
    "surface": "furry fluffy hairy feathered woolly wooly shaggy shiny rusty smooth rough",
    "pattern": "striped spotted checkered plaid floral",
    "shape": "round square rectangular oval circular triangular",
}
SPELLINGS = {"grey": "gray", "colourful": "colorful"}

ARTICLES = ("a", "an", "the")
WITH, AND = "with", "and"
# Prepositions of several words, which a parser splits, and the word that each is counted as.
LONG_PREPOSITIONS = {
    "in front of": "in front of",
    "on top of": "on top of",
    "on the top of": "on top of",
    "next to": "next to",
    "close to": "close to",
    "inside of": "inside",
    "outside of": "outside",
    "out of": "out of",
    "in the middle of": "in",
    "on the back of": "on",
    "on the side of": "on",
    "at the side of": "by",
}
# What a whole scene can be: "in a field", "down a street".
PATH_PREPOSITIONS = frozenset({"down", "through", "across", "along"})
SETTING_PREPOSITIONS = PATH_PREPOSITIONS | {"in", "on", "at", "inside", "on top of"}
