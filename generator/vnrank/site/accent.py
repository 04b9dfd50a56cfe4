"""The site's accent colour, in shades that can be read on the light and the dark theme."""

import colorsys

Colour = tuple[float, float, float]

# WCAG's relative luminance. Text within these has a contrast of 4.5 on every background of its theme.
MOST_ON_LIGHT, LEAST_ON_DARK = 0.12, 0.42


def accent_styles(accent: str) -> str:
    red, green, blue = (value / 255 for value in bytes.fromhex(accent[1:]))
    hue, lightness, saturation = colorsys.rgb_to_hls(red, green, blue)

    def shades(towards: int) -> list[Colour]:
        """From the colour itself to black (0) or white (1)."""
        steps = (lightness + (towards - lightness) * step / 100 for step in range(101))
        return [colorsys.hls_to_rgb(hue, step, saturation) for step in steps]

    on_light = next(shade for shade in shades(0) if _luminance(shade) <= MOST_ON_LIGHT)
    on_dark = next(shade for shade in shades(1) if _luminance(shade) >= LEAST_ON_DARK)
    return f":root {{ --accent-on-light: {_written(on_light)}; --accent-on-dark: {_written(on_dark)}; }}"


def _luminance(colour: Colour) -> float:
    red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _written(colour: Colour) -> str:
    return "#" + bytes(round(255 * part) for part in colour).hex()
