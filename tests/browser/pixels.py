"""What a screenshot shows."""

from io import BytesIO

from PIL import Image


class Picture:
    def __init__(self, png):
        self._image = Image.open(BytesIO(png)).convert("RGB")

    def colour_at(self, x, y):
        return self._image.getpixel((round(x), round(y)))
