"""Blends images onto a finished frame. In the browser, SDL's own blending has no SIMD and is several times slower."""

from pygame import Rect, Surface

from game.render.rasteriser_binding import library

RGBA_MASKS = 0xFF, 0xFF00, 0xFF0000, 0xFF000000  # the canvas's byte order
_PIXEL_BYTES = 4


def blend(target: Surface, image: Surface, area: Rect) -> None:
    """Blend an image onto an opaque surface, with its top left corner at that of `area`."""
    if not target.get_masks() == image.get_masks() == RGBA_MASKS:
        target.blit(image, area)
    elif shown := target.get_clip().clip(area.topleft, image.size):
        to, source = _row(target, shown.x, shown.y), _row(image, shown.x - area.x, shown.y - area.y)
        library().blend_image(*to, *source, shown.width, shown.height)


def _row(surface: Surface, x: int, y: int) -> tuple[int, int]:
    """Return a pixel's address, and the bytes from it to the pixel below."""
    pitch = surface.get_pitch()
    return surface._pixels_address + y * pitch + x * _PIXEL_BYTES, pitch


def copy(target: Surface, image: Surface, area: Rect) -> None:
    """Put an image on a part of a surface that is clear. SDL would blend it."""
    image.set_alpha(None)
    target.blit(image, area)
    image.set_alpha(255)
