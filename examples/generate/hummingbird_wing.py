"""The hummingbird's wing. One list of feathers gives both the outline and the painting, so the two always agree.

The plan is in centimetres: (span from the shoulder, chord back from the leading edge).
"""

from dataclasses import dataclass

import numpy as np

from .feathers import vane_shading, vane_width
from .maths import floats, length, smoothstep, spline, unit
from .model import Floats, Material, Surface
from .paint import mix, png, shade, texel_centres
from .shapes import grid, merge, mirror, place, remap_uvs

# The part of the plan that one wing's half of the texture shows.
_PLAN_ORIGIN = floats((-0.2, -0.55))
_PLAN_SIZE = floats((5.6, 2.6))

# Root, tip and half width of the flight feathers, from the body outwards.
_FLIGHT = [(0.10, 0.00, 0.62, 0.78, 0.17), (0.45, 0.00, 1.10, 1.40, 0.19), (0.85, 0.00, 1.85, 1.62, 0.21),
           (1.10, 0.00, 2.85, 1.50, 0.23), (1.20, -0.02, 3.85, 1.16, 0.23), (1.20, -0.06, 4.65, 0.70, 0.22),
           (0.90, -0.12, 5.15, 0.16, 0.19)]
_ARM = [(0.0, 0.0), (0.5, -0.05), (1.0, -0.1), (1.5, -0.1)]


@dataclass(frozen=True)
class _Feather:
    root: Floats
    tip: Floats
    half_width: float
    root_colour: Floats
    tip_colour: Floats


def _feathers() -> list[_Feather]:
    """In painting order: flight feathers, then ever shorter coverts over their roots."""
    feathers = []
    for t in np.linspace(0, 1, 16):
        row = spline(_FLIGHT, t)
        feathers.append(_Feather(row[:2], row[2:4], row[4], floats((112, 108, 128)),
                                 mix((172, 156, 154), (150, 140, 172), t)))
    for count, reach, half_width, root_colour, tip_colour in (
            (13, 0.46, 0.15, (66, 104, 100), (104, 140, 128)), (12, 0.27, 0.13, (30, 112, 74), (70, 164, 104))):
        for t in np.linspace(0, 1, count):
            row = spline(_FLIGHT, t)
            feathers.append(_Feather(row[:2], row[:2] + reach * (1.0 - 0.2 * t) * (row[2:4] - row[:2]), half_width,
                                     floats(root_colour), floats(tip_colour)))
    for t in np.linspace(1, 0, 9):
        root = spline(_ARM, t) - floats((0.2, 0.04))
        feathers.append(_Feather(root, root + floats((0.55, 0.1)), 0.15, floats((30, 116, 72)), floats((62, 156, 84))))
    return feathers


def _on_feather(feather: _Feather, plan: Floats) -> tuple[Floats, Floats, Floats]:
    """For each point of the plan: how far along and across the feather it is, and its distance inside the edge."""
    shaft = feather.tip - feather.root
    size = float(length(shaft))
    along = (plan - feather.root) @ shaft / size ** 2
    # The shaft bows towards the leading edge, which gives the wing its sickle shape.
    across = (plan - feather.root) @ unit((-shaft[1], shaft[0])) + 0.17 * size * along * (1.0 - along)
    inside = feather.half_width * vane_width(along, min(0.6, 2.0 * feather.half_width / size)) - np.abs(across)
    return along, across / feather.half_width, np.minimum(inside, size * np.minimum(along + 0.03, 1.0 - along))


def _plan(spans: Floats, chords: Floats) -> Floats:
    return np.stack(np.meshgrid(spans, chords), axis=-1)


def _left_wing() -> Surface:
    """A sheet along +X that hangs from its leading edge, as it does when the stroke reverses."""
    spans, chords = np.linspace(0.0, 5.12, 72), np.linspace(-0.5, 2.0, 500)
    plan = _plan(spans, chords)
    covered = np.any([_on_feather(feather, plan)[2] > 0.0 for feather in _feathers()], axis=0)
    leading = chords[covered.argmax(axis=0)]
    trailing = chords[::-1][covered[::-1].argmax(axis=0)]
    chord = np.linspace(leading, trailing, 6)
    span = np.broadcast_to(spans, chord.shape)
    return grid(np.stack([span, -chord, np.zeros_like(span)], axis=-1),
                (np.stack([span, chord], axis=-1) - _PLAN_ORIGIN) / _PLAN_SIZE)


def wings(shoulder: Floats) -> Surface:
    """Both wings. Each has its own half of the texture, so that each gets its own flow."""
    left = place(_left_wing(), shoulder)
    return merge([remap_uvs(left, (0, 0), (1, 0.5)), remap_uvs(mirror(left), (0, 0.5), (1, 0.5))])


def wing_material() -> Material:
    plan = _PLAN_ORIGIN + _PLAN_SIZE * _plan(texel_centres(512), texel_centres(256))
    image = np.tile(floats((132, 118, 140)), (256, 512, 1))
    for feather in _feathers():
        along, across, inside = _on_feather(feather, plan)
        colour = mix(feather.root_colour, feather.tip_colour, smoothstep(0.25, 0.95, along))
        barbs = 11.0 * float(length(feather.tip - feather.root))
        brightness = vane_shading(along, across, barbs) + 0.16 * smoothstep(0.045, 0.01, inside)
        shadowed = shade(image, 1.0 - 0.26 * smoothstep(-0.06, 0.0, inside))
        image = mix(shadowed, shade(colour, brightness), smoothstep(-0.012, 0.002, inside))
    return Material("Wing", png(np.concatenate([image, image])))
