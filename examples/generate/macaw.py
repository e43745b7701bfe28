"""A scarlet macaw in flight."""

import numpy as np

from .feathers import plumage
from .macaw_feathers import SCARLET, WING_HEIGHT, feather_material, left_arm_path, left_wing, tail
from .maths import X, Y, Z, chain_weights, floats, length, loop_phase, mirror_rotation, rotation, smoothstep
from .model import Clip, Floats, Joint, Material, Mesh, Model, Surface
from .paint import eye_png, flat_png, mix, png, texel_centres
from .shapes import both_sides, ellipsoid, hull, hull_points, tube

_BODY = [  # Back z, y; belly z, y; half width.
    (-0.170, 0.000, -0.170, 0.000, 0.000),
    (-0.140, 0.017, -0.140, -0.018, 0.021),
    (-0.075, 0.033, -0.075, -0.040, 0.038),
    (0.000, 0.045, 0.000, -0.056, 0.050),
    (0.065, 0.047, 0.070, -0.048, 0.048),
    (0.115, 0.050, 0.125, -0.024, 0.036),
    (0.155, 0.062, 0.162, -0.013, 0.033),
    (0.190, 0.064, 0.188, -0.006, 0.029),
    (0.214, 0.052, 0.205, 0.006, 0.018),
    (0.218, 0.028, 0.218, 0.028, 0.000)]
_UPPER_BILL = [
    (0.200, 0.050, 0.196, 0.020, 0.015), (0.226, 0.051, 0.216, 0.018, 0.014), (0.247, 0.035, 0.229, 0.014, 0.010),
    (0.252, 0.012, 0.236, 0.005, 0.005), (0.240, -0.012, 0.240, -0.012, 0.000)]
_LOWER_BILL = [
    (0.190, 0.024, 0.186, -0.004, 0.016), (0.210, 0.021, 0.208, -0.008, 0.015), (0.226, 0.015, 0.226, -0.002, 0.010),
    (0.233, 0.008, 0.233, 0.008, 0.000)]
_LEG = [(0.018, -0.038, -0.045, 0.008), (0.016, -0.044, -0.075, 0.005), (0.014, -0.040, -0.098, 0.008),
        (0.013, -0.033, -0.115, 0.004)]
_EYE = floats((0.0245, 0.043, 0.188))
_TAIL_ROOT = (0.0, 0.004, -0.105)
_ARM = {"Shoulder": (0.04, WING_HEIGHT, 0.045), "Elbow": (0.13, WING_HEIGHT, 0.06), "Wrist": (0.24, WING_HEIGHT, 0.088)}


def _body_material() -> Material:
    def feather_colour(position: Floats, along: float, side: float) -> Floats:
        return mix(SCARLET, (52, 136, 224), smoothstep(0.25, 0.17, along) * smoothstep(0.45, 0.3, side))

    size = 256
    colour, _ = plumage(_BODY, size, lambda along: 0.019 - 0.009 * float(smoothstep(0.4, 0.8, along)), feather_colour)
    points = hull_points(_BODY, texel_centres(size), texel_centres(size))
    bare_face = smoothstep(1.0, 0.88, length((points[..., Y:] - floats((0.029, 0.196))) / floats((0.023, 0.022))))
    return Material("Plumage", png(mix(colour, (244, 232, 224), bare_face), step=4))


def _body_weights(surface: Surface) -> dict[str, Floats]:
    z = surface.positions[:, Z]
    return chain_weights(["TailTip", "Rump", "Spine", "Head"],
                         [smoothstep(-0.5, -0.2, z), smoothstep(-0.17, -0.07, z), smoothstep(0.08, 0.15, z)])


def _wing_weights(surface: Surface) -> dict[str, Floats]:
    """By position alone, so that stacked feathers move together and stay in their layers."""
    x = surface.positions[:, X]
    span = np.abs(x)
    handovers = [smoothstep(0.015, 0.07, span), smoothstep(0.08, 0.19, span), smoothstep(0.18, 0.33, span)]
    chain = chain_weights(["Spine", *_ARM], handovers)
    return {"Spine": chain["Spine"]} | {f"{joint}_{side}": chain[joint] * (sign * x > 0)
                                        for side, sign in (("L", 1), ("R", -1)) for joint in _ARM}


def _joints() -> list[Joint]:
    joints = [Joint("Spine", None, (0.0, 0.0, 0.0)), Joint("Head", "Spine", (0.0, 0.015, 0.11)),
              Joint("Rump", "Spine", _TAIL_ROOT), Joint("TailTip", "Rump", (0.0, -0.008, -0.3))]
    for side, sign in (("L", 1), ("R", -1)):
        parent = "Spine"
        for name, (x, y, z) in _ARM.items():
            joints.append(Joint(f"{name}_{side}", parent, (sign * x, y, z)))
            parent = joints[-1].name
    return joints


def _both_wings(*left: Floats) -> dict[str, Floats]:
    return ({f"{name}_L": keys for name, keys in zip(_ARM, left)}
            | {f"{name}_R": mirror_rotation(keys) for name, keys in zip(_ARM, left)})


def _flap() -> Clip:
    frames = 40
    phase = loop_phase(frames, cycles=2)  # 0 is the middle of the downstroke.
    fold = (0.5 - 0.5 * np.cos(phase + 0.3)) ** 2
    wings = _both_wings(rotation(Z, 10.0 - 42.0 * np.sin(phase)) @ rotation(X, 8.0 * np.cos(phase) - 3.0),
                        rotation(Z, -4.0 - 8.0 * np.sin(phase - 0.8)) @ rotation(Y, -5.0 * fold),
                        rotation(Z, -3.0 - 17.0 * np.sin(phase - 1.3)) @ rotation(Y, 24.0 * fold))
    body = {"Spine": rotation(X, -6.0 + 1.5 * np.cos(phase)), "Head": rotation(X, 5.0 - 1.5 * np.cos(phase)),
            "Rump": rotation(X, 3.0 * np.sin(phase - 0.6)), "TailTip": rotation(X, 4.0 * np.sin(phase - 1.6))}
    return Clip("flap", 60, frames, wings | body, {"Spine": np.outer(0.009 * np.sin(phase), (0, 1, 0))})


def _glide() -> Clip:
    frames = 90
    phase = loop_phase(frames)
    wings = _both_wings(rotation(Z, 9.0 + 2.0 * np.sin(phase + 1.0)), rotation(Z, -4.0 + np.sin(phase + 0.4)),
                        rotation(Z, -5.0 + 2.0 * np.sin(phase - 0.3)))
    body = {"Spine": rotation(Z, 4.0 * np.sin(phase)), "Head": rotation(Z, -3.0 * np.sin(phase)),
            "Rump": rotation(Y, 2.0 * np.sin(phase - 0.8)), "TailTip": rotation(Y, 3.0 * np.sin(phase - 1.6))}
    return Clip("glide", 30, frames, wings | body)


def macaw() -> Model:
    feathers = feather_material()
    dark = Material("DarkHorn", flat_png((44, 40, 44)), roughness=0.5)
    on_body = [("Body", hull(_BODY, 28, 20), _body_material()),
               ("Tail", tail(floats(_TAIL_ROOT)), feathers),
               ("UpperBill", hull(_UPPER_BILL, 10, 10), Material("PaleHorn", flat_png((236, 220, 190)), roughness=0.4)),
               ("LowerBill", hull(_LOWER_BILL, 6, 8), dark),
               ("Legs", both_sides(tube(_LEG, 5, 5)), dark),
               ("Eyes", both_sides(ellipsoid(_EYE, (0.004, 0.0058, 0.0058), 6, 8)),
                Material("Eye", eye_png((226, 196, 96)), roughness=0.15))]
    on_wings = [("Wings", both_sides(left_wing()), feathers),
                ("Arms", both_sides(tube(left_arm_path(), 11, 6)), Material("Down", flat_png(SCARLET)))]
    meshes = [Mesh(name, surface, material, _body_weights(surface)) for name, surface, material in on_body]
    meshes += [Mesh(name, surface, material, _wing_weights(surface)) for name, surface, material in on_wings]
    return Model("Macaw", _joints(), meshes, [_flap(), _glide()])
