"""A small stylised helicopter, animated by rigid nodes."""

from dataclasses import replace

import numpy as np

from .maths import X, Y, Z, floats, length, loop_phase, rotation, smoothstep
from .model import Clip, Floats, Joint, Material, Mesh, Model, Surface
from .paint import flat_png, mix, png, texel_centres
from .shapes import both_sides, ellipsoid, grid, hull, hull_points, merge, mirror, place, remap_uvs, tube

_ORANGE, _WHITE, _NAVY = (236, 84, 32), (242, 240, 232), (30, 44, 72)
_FUSELAGE = [  # Top z, y; bottom z, y; half width.
    (-4.15, 1.66, -4.15, 1.66, 0.00),
    (-3.95, 1.75, -3.95, 1.56, 0.08),
    (-2.80, 1.78, -2.80, 1.45, 0.14),
    (-1.75, 1.84, -1.75, 1.28, 0.24),
    (-1.10, 1.96, -1.05, 0.76, 0.56),
    (-0.35, 2.04, -0.35, 0.46, 0.78),
    (0.45, 2.02, 0.50, 0.42, 0.81),
    (1.15, 1.80, 1.25, 0.48, 0.70),
    (1.72, 1.30, 1.80, 0.62, 0.42),
    (2.02, 0.90, 2.02, 0.90, 0.00)]
_COWLING = [
    (-1.55, 1.95, -1.55, 1.95, 0.00), (-1.35, 2.14, -1.35, 1.70, 0.22), (-0.70, 2.30, -0.70, 1.70, 0.40),
    (0.00, 2.32, 0.00, 1.70, 0.40), (0.45, 2.18, 0.45, 1.75, 0.28), (0.70, 1.92, 0.70, 1.92, 0.00)]
_MAIN_HUB = (0.0, 2.68, -0.1)
_TAIL_HUB = (0.26, 1.72, -3.92)


def _livery() -> Material:
    """Painted by position on the fuselage, so that windows and stripes are straight from the side."""
    points = hull_points(_FUSELAGE, texel_centres(1024), texel_centres(512))
    x, y, z = np.abs(points[..., X]), points[..., Y], points[..., Z]

    def inside(distance: Floats) -> Floats:
        return smoothstep(0.006, -0.006, distance)

    def rounded_box(centre: tuple[float, float], half_size: tuple[float, float]) -> Floats:
        corner = np.abs(np.stack([z, y], axis=-1) - floats(centre)) - floats(half_size) + 0.12
        return floats(length(np.maximum(corner, 0.0)) + np.minimum(corner.max(axis=-1), 0.0) - 0.12)

    waist = y - 0.9 - 0.68 * smoothstep(-0.3, -2.2, z)
    image = mix(_ORANGE, _WHITE, inside(waist))
    image = mix(image, _NAVY, inside(np.abs(waist + 0.05) - 0.05))
    image = mix(image, _NAVY, 0.5 * inside(np.abs(rounded_box((0.34, 1.24), (0.42, 0.6))) - 0.006))
    windscreen = np.max([0.86 - z, 1.08 - y, y - 1.84, 0.018 - x], axis=0)
    side_windows = np.minimum(rounded_box((0.34, 1.46), (0.34, 0.3)), rounded_box((-0.45, 1.5), (0.28, 0.25)))
    windows = np.minimum(windscreen, side_windows)
    glass = mix((24, 52, 88), (116, 184, 224), smoothstep(1.1, 1.95, y))
    image = mix(mix(image, _NAVY, inside(windows - 0.025)), glass, inside(windows))
    return Material("Livery", png(image), roughness=0.35)


def _aerofoil(stations: list[tuple[float, float, float, float]], thickness: float) -> Surface:
    """A closed wing along +X that leads with +Z, from rows of (span, chord, pitch in degrees, set-back).

    V runs along the span.
    """
    angle = np.linspace(0.0, 2.0 * np.pi, 13)
    back = 0.5 - 0.5 * np.cos(angle)
    section = np.stack([np.zeros_like(angle), 0.7 * thickness * np.sin(angle) * (1.0 - 0.65 * back), 0.3 - back], -1)
    rings = [chord * section @ rotation(X, -pitch).T + floats((span, 0.0, -set_back))
             for span, chord, pitch, set_back in stations]
    caps = [np.tile(ring.mean(axis=0), (len(angle), 1)) for ring in (rings[0], rings[-1])]
    # Separate patches keep the edges of the caps hard.
    wing = merge([grid(np.stack(rows)) for rows in ([caps[0], rings[0]], rings, [rings[-1], caps[1]])])
    along = np.clip(wing.positions[:, X] / stations[-1][0], 0.01, 0.99)
    return replace(wing, uvs=np.stack([wing.uvs[:, 0], along], axis=-1))


def _rotor(blades: int, radius: float, chord: float) -> Surface:
    """Blades for turning about +Y. Each has its own strip of the texture, so that each gets its own flow."""
    blade = _aerofoil([(radius * share, chord * width, 14.0 - 8.0 * share, 0.0) for share, width in (
        (0.07, 0.4), (0.16, 1.0), (0.4, 1.0), (0.6, 1.0), (0.8, 1.0), (0.96, 1.0), (1.0, 0.7))], 0.13)
    blade = mirror(blade)  # It is the blade along -X that moves towards +Z.
    return merge([remap_uvs(place(blade, turn=rotation(Y, 45.0 + 360.0 * i / blades)),
                            ((i + 0.05) / blades, 0), (0.9 / blades, 1)) for i in range(blades)])


def _blade_material(name: str) -> Material:
    span = np.tile(texel_centres(128)[:, None], (1, 128))
    image = mix((104, 112, 128), (255, 208, 32), span > 0.8)
    return Material(name, png(mix(image, (232, 44, 32), np.abs(span - 0.895) < 0.03)), roughness=0.5)


def _fins() -> Surface:
    def fin(span: float, root_chord: float, tip_chord: float, sweep: float) -> Surface:
        return _aerofoil([(0.0, root_chord, 0.0, 0.0), (0.94 * span, tip_chord, 0.0, 0.94 * sweep),
                          (span, 0.7 * tip_chord, 0.0, sweep)], 0.13)

    return merge([place(fin(0.95, 0.58, 0.32, 0.48), (0.0, 1.66, -3.75), rotation(Z, 90.0)),
                  place(fin(0.5, 0.46, 0.26, 0.22), (0.0, 1.66, -3.75), rotation(Z, -90.0)),
                  both_sides(place(fin(0.72, 0.38, 0.26, 0.08), (0.0, 1.62, -2.75)))])


def _fittings() -> Surface:
    skid = [(0.9, y, z, 0.045) for y, z in ((0.05, -1.1), (0.05, -0.4), (0.05, 0.3), (0.05, 0.9), (0.08, 1.35),
                                            (0.26, 1.65))]
    struts = [tube([(0.3, 0.62, z, 0.04), (0.72, 0.46, z, 0.04), (0.9, 0.05, z, 0.04)], 7, 8) for z in (-0.5, 0.85)]
    exhaust = tube([(0.16, 2.02, -1.0, 0.09), (0.24, 2.06, -1.4, 0.09), (0.3, 2.14, -1.62, 0.08)], 5, 10)
    mast = tube([(0.0, 2.2, _MAIN_HUB[Z], 0.13), (0.0, 2.42, _MAIN_HUB[Z], 0.07), (*_MAIN_HUB, 0.06)], 5, 12)
    shaft = tube([(0.0, _TAIL_HUB[Y], _TAIL_HUB[Z], 0.06), (*_TAIL_HUB, 0.035)], 2, 8)
    hubs = [ellipsoid(_MAIN_HUB, (0.3, 0.1, 0.3), 11, 16), ellipsoid(_TAIL_HUB, (0.07, 0.08, 0.08))]
    return merge([both_sides(merge([tube(skid, 16, 8), *struts, exhaust])), mast, shaft, *hubs])


def helicopter() -> Model:
    frames = 60
    spin = Clip("spin", 60, frames, {"MainHub": rotation(Y, np.degrees(loop_phase(frames))),
                                     "TailHub": rotation(X, np.degrees(loop_phase(frames, cycles=5)))})
    trim = Material("Trim", flat_png(_WHITE), roughness=0.35)
    return Model("Helicopter", [
        Joint("Airframe", None, (0.0, 0.0, 0.0)),
        Joint("MainHub", "Airframe", _MAIN_HUB),
        Joint("TailHub", "Airframe", _TAIL_HUB),
    ], [
        Mesh("Fuselage", hull(_FUSELAGE, 55, 32), _livery(), parent="Airframe"),
        Mesh("Cowling", hull(_COWLING, 21, 20), trim, parent="Airframe"),
        Mesh("Fins", _fins(), Material("Paint", flat_png(_ORANGE), roughness=0.35), parent="Airframe"),
        Mesh("Fittings", _fittings(), Material("Steel", flat_png((92, 98, 110)), roughness=0.4), parent="Airframe"),
        Mesh("MainRotor", place(_rotor(4, 3.2, 0.3), _MAIN_HUB), _blade_material("MainBlade"), parent="MainHub"),
        Mesh("TailRotor", place(_rotor(2, 0.62, 0.15), _TAIL_HUB, rotation(Z, -90.0)), _blade_material("TailBlade"),
             parent="TailHub"),
    ], [spin])
