"""A hovering ruby-throated hummingbird, drawn in centimetres."""

import numpy as np

from .feathers import plumage, vane_shading, vane_width
from .hummingbird_wing import wing_material, wings
from .maths import X, Y, Z, chain_weights, floats, length, loop_phase, mirror_rotation, rotation, smoothstep
from .model import Clip, Floats, Joint, Material, Mesh, Model, Surface
from .paint import eye_png, flat_png, mix, normal_png, png, shade, texel_centres
from .shapes import both_sides, card, ellipsoid, hull, merge, place, tube

_METRES = 0.01
_BODY = [  # Back z, y; belly z, y; half width.
    (-2.05, -2.30, -2.05, -2.30, 0.00),
    (-1.98, -1.80, -1.58, -2.16, 0.36),
    (-1.72, -1.08, -0.78, -1.86, 0.64),
    (-1.36, -0.28, 0.12, -1.34, 0.88),
    (-0.92, 0.44, 0.80, -0.54, 0.96),
    (-0.48, 1.02, 1.06, 0.30, 0.83),
    (-0.26, 1.60, 1.14, 0.86, 0.69),
    (0.00, 2.22, 1.26, 1.24, 0.66),
    (0.62, 2.58, 1.42, 1.54, 0.58),
    (1.26, 2.48, 1.60, 1.80, 0.38),
    (1.70, 2.22, 1.78, 1.96, 0.14),
    (1.92, 2.10, 1.92, 2.10, 0.00)]
_BILL = [(0, 2.07, 1.60, 0.13), (0, 2.12, 2.10, 0.082), (0, 2.17, 2.70, 0.058), (0, 2.19, 3.25, 0.046),
         (0, 2.18, 3.70, 0.014)]
_EYE = floats((0.485, 2.08, 0.94))
_SHOULDER = floats((0.86, 0.62, -0.30))
_TAIL_ROOT = floats((0.0, -1.66, -1.80))
_WRIST_SPAN, _TIP_SPAN = 1.2, 3.0


def _feather_colour(position: Floats, along: float, side: float) -> Floats:
    green = mix((22, 138, 98), (88, 170, 66), 0.5 + 0.4 * np.sin(9.0 * along + 4.0 * side))
    flank = mix(green, (150, 170, 132), smoothstep(0.42, 0.58, side))
    colour = mix(flank, (246, 243, 234), smoothstep(0.54, 0.76, side))
    colour = mix(colour, (250, 248, 242), smoothstep(0.41, 0.46, along) * smoothstep(0.40, 0.55, side))
    if along > 0.515 + 0.04 * (1.0 - side):
        ruby = mix((176, 8, 48), (246, 36, 52), smoothstep(0.5, 0.85, side))
        cheek = mix(green, (132, 140, 112), smoothstep(0.34, 0.46, side))
        colour = mix(cheek, ruby, smoothstep(0.53, 0.57, side))
        mask = smoothstep(0.13, 0.06, abs(side - 0.5)) * smoothstep(0.76, 0.82, along)
        colour = mix(colour, (44, 42, 36), np.maximum(mask, smoothstep(0.86, 0.92, along)))
    eye_offset = floats((abs(position[X]), position[Y], position[Z])) - _EYE
    return mix(colour, (240, 240, 230), smoothstep(0.12, 0.08, length(eye_offset - floats((0.12, 0.02, -0.27)))))


def _body_material() -> Material:
    colour, tilt = plumage(_BODY, 512, lambda along: 0.27 - 0.15 * float(smoothstep(0.3, 0.8, along)), _feather_colour)
    return Material("Plumage", png(colour, step=3), normal_png(tilt[::2, ::2]), roughness=0.45)


def _tail() -> Surface:
    along = floats((0.0, 0.25, 0.5, 0.7, 0.82, 0.9, 0.95, 0.985, 1.0))
    outline = np.stack([along, 0.25 * vane_width(along, 0.2)], axis=-1)
    feathers = []
    for i, spread in enumerate((5.0, 15.0, 25.0, 35.0, 45.0)):
        root = floats((0.04 + 0.035 * i, -0.035 * i, 0.0))
        direction = rotation(Y, -spread) @ floats((0.0, -0.025 * i, -1.0))
        feathers.append(card(root, root + (2.6 + 0.04 * i) * direction, (0.12, 1, 0), outline, droop=0.07))
    return place(both_sides(merge(feathers)), _TAIL_ROOT, rotation(X, -66.0))


def _tail_material() -> Material:
    across, along = np.meshgrid(2.0 * texel_centres(48) - 1.0, texel_centres(128))
    colour = mix((44, 146, 84), (92, 88, 116), smoothstep(0.45, 0.75, along))
    colour = mix(colour, (226, 222, 216), smoothstep(0.85, 0.9, along + 0.04 * np.abs(across)))
    edge = 1.0 + 0.3 * smoothstep(0.7, 1.0, np.abs(across))
    return Material("Tail", png(shade(colour, vane_shading(along, across, 22.0) * edge)))


def _bill_and_feet() -> Surface:
    ankle = floats((0.27, -1.50, 0.02))
    parts = [tube([(0.27, -1.25, -0.15, 0.07), (*ankle, 0.04)], 2, 5)]
    for x, z in ((-0.09, 0.2), (0.0, 0.24), (0.09, 0.2), (0.0, -0.13)):
        toe = [(0, 0, 0, 0.035), (0.7 * x, -0.04, 0.75 * z, 0.03), (x, -0.19, 0.9 * z, 0.012)]
        parts.append(place(tube(toe, 4, 4), ankle))
    return merge([tube(_BILL, 9, 8), both_sides(merge(parts))])


def _wing_weights(surface: Surface) -> dict[str, Floats]:
    x = surface.positions[:, X]
    span = np.abs(x) - _SHOULDER[X]
    handovers = [smoothstep(_WRIST_SPAN - 0.9, _WRIST_SPAN + 1.1, span),
                 smoothstep(_TIP_SPAN - 1.0, _TIP_SPAN + 1.5, span)]
    chain = chain_weights(["Shoulder", "Wrist", "Tip"], handovers)
    return {f"{joint}_{side}": weights * (sign * x > 0)
            for side, sign in (("L", 1), ("R", -1)) for joint, weights in chain.items()}


def _joints() -> list[Joint]:
    def joint(name: str, parent: str | None, position: Floats) -> Joint:
        x, y, z = position * _METRES
        return Joint(name, parent, (x, y, z))

    joints = [joint("Spine", None, np.zeros(3)), joint("Head", "Spine", floats((0.0, 1.2, 0.4))),
              joint("Rump", "Spine", _TAIL_ROOT)]
    for side, sign in (("L", 1), ("R", -1)):
        parent = "Spine"
        for name, span in (("Shoulder", 0.0), ("Wrist", _WRIST_SPAN), ("Tip", _TIP_SPAN)):
            joints.append(joint(f"{name}_{side}", parent, (_SHOULDER + floats((span, 0, 0))) * floats((sign, 1, 1))))
            parent = joints[-1].name
    return joints


def _hover() -> Clip:
    frames = 32
    phase = loop_phase(frames)  # 0 is the middle of the backstroke, with the wings spread.
    sweep = 6.0 + 66.5 * np.sin(phase)
    lift = 17.0 + 9.0 * np.sin(2.0 * phase)  # Twice a beat: this opens the path into a figure of eight.

    def trail(delay: float) -> Floats:
        """1 on the backstroke and -1 on the forward stroke, flipping quickly in between."""
        return floats(np.tanh(1.5 * np.cos(phase - delay)) / np.tanh(1.5))

    left = {"Shoulder": rotation(X, 10.0) @ rotation(Y, sweep) @ rotation(Z, lift) @ rotation(X, -28.0 * trail(0.0)),
            "Wrist": rotation(Y, -7.0 * np.cos(phase - 0.1)) @ rotation(X, -15.0 * trail(0.1)),
            "Tip": rotation(Y, -11.0 * np.cos(phase - 0.4)) @ rotation(X, -11.0 * trail(0.25))}
    rotations = {"Rump": rotation(X, 0.6 * np.sin(phase))}
    for name, keys in left.items():
        rotations |= {f"{name}_L": keys, f"{name}_R": mirror_rotation(keys)}
    return Clip("hover", 30, frames, rotations)


def hummingbird() -> Model:
    def mesh(name: str, surface: Surface, material: Material, weights: dict[str, Floats] | None = None) -> Mesh:
        if weights is None:
            height = surface.positions[:, Y]
            weights = chain_weights(["Rump", "Spine", "Head"],
                                    [smoothstep(-2.4, -1.8, height), smoothstep(0.7, 1.6, height)])
        used = {joint: shares for joint, shares in weights.items() if shares.any()}
        return Mesh(name, place(surface, scale=_METRES), material, used)

    both_wings, tail = wings(_SHOULDER), _tail()
    return Model("Hummingbird", _joints(), [
        mesh("Body", hull(_BODY, 40, 28), _body_material()),
        mesh("Wings", both_wings, wing_material(), _wing_weights(both_wings)),
        mesh("Tail", tail, _tail_material(), {"Rump": np.ones(len(tail.positions))}),
        mesh("Eyes", both_sides(ellipsoid(_EYE, (0.14, 0.185, 0.2))),
             Material("Eye", eye_png((26, 18, 16)), roughness=0.15)),
        mesh("BillAndFeet", _bill_and_feet(), Material("Horn", flat_png((62, 54, 58)), roughness=0.4)),
    ], [_hover()])
