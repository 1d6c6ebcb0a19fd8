"""Every limit on what is read, in one place. Each lies well above real use."""

from predictor.errors import InputError

MB = 1_000_000
GB = 1_000 * MB

MAX_PIXELS = 120_000_000  # the largest phone cameras give 108 million by default
MAX_SIDE = 65_500  # JPEG's own limit
MAX_PHOTO_BYTES = 200 * MB
MAX_JPEG_SCANS = 200  # a progressive JPEG has about 10, and each costs a pass over the pixels

MAX_ANNOTATION_BYTES = 1 * GB  # COCO's instances_train2017.json is under half of this
MAX_LIST_BYTES = 4 * MB  # a YOLO label file or list of class names
MAX_LINE_BYTES = 16 * MB
MAX_OBJECTS_PER_IMAGE = 5_000
MAX_LABEL_LENGTH = 100
MAX_NAME_LENGTH = 255
MAX_PATH_LENGTH = 4_096
MAX_COORDINATE = 1e9

MAX_UPLOAD_BYTES = 20 * GB
MAX_FILES = 2_000_000
MAX_UNPACKED_BYTES = 100 * GB
# Annotations shrink about 20 times in a zip, and photos hardly at all; a bomb, 1,000 times.
MAX_UNPACK_RATIO = 100
UNPACK_RATIO_FROM_BYTES = 16 * MB


def size_in_words(size: int) -> str:
    return f"{size / GB:,.3g} GB" if size >= GB else f"{size / MB:,.3g} MB"


def check_bytes(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise InputError(
            f"it is {size_in_words(size)}, over the limit of {size_in_words(limit)} for {what}"
        )


def check_unpack_ratio(size: int, packed: int, what: str) -> None:
    if size > max(UNPACK_RATIO_FROM_BYTES, packed * MAX_UNPACK_RATIO):
        raise InputError(
            f"{what} unpacks to {size_in_words(size)}, "
            f"over the limit of {MAX_UNPACK_RATIO} times its packed size"
        )
