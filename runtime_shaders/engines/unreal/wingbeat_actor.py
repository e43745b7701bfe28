"""Fills the plug-in's UWingbeatBake, and makes a Blueprint of AWingbeatActor that plays it."""

from typing import Any

import unreal
from wingbeat_assets import LIBRARY, Assets, Json
from wingbeat_exr import read_halves
from wingbeat_graph import configure


def socket_of(assets: Assets, socket: Json) -> Any:
    texture, frames = socket["texture"], socket["frames"]
    codes = [(-1 if half >> 15 else 1) * max((half & 0x7FFF) - 1023, 0)
             for half in read_halves(assets.folder / texture["file"], texture["width"], texture["height"])]
    rows: list[float] = []
    for at in range(0, 12 * (2 * frames + 1 if socket["blend"] == "jump" else frames + 1), 12):
        rows += [socket["step"] * (codes[at + axis] + codes[at + 4 + axis] / 32768) for axis in range(3)]
        rows += map(float, codes[at + 8:at + 12])
    return configure(unreal.WingbeatSocket(), name=socket["name"], blend=socket["blend"], frames=frames, rows=rows)


def part_of(part: Json, tier: str, blur: Any) -> Any:
    return configure(unreal.WingbeatPart(), blur=blur, meshes=part["meshes"], cycle=part["period"] / part["repeats"],
                     speed=part["speed"], sweep=part["sweep"], handover=part[tier]["handover"])


def clip_of(assets: Assets, bake: Json, clip: Json, materials: list[Any], parts: list[Any]) -> Any:
    return configure(
        unreal.WingbeatClip(), name=clip["name"], duration=clip["duration"],
        beat=(clip["blur"][0] if clip["blur"] else clip)["period"], bounds_min=unreal.Vector(*clip["bounds"]["min"]),
        bounds_max=unreal.Vector(*clip["bounds"]["max"]), materials=materials, parts=parts,
        numbers=[unreal.LinearColor(*four) for mesh in bake["meshes"]
                 for four in clip["storage"][mesh["page"]]["parameters"]],
        sockets=[socket_of(assets, socket) for socket in clip["sockets"]])


def make_actor(assets: Assets, bake: Json, meshes: list[Any], clips: list[Any]) -> None:
    """An earlier import's Blueprint is left alone, since all that changes is in the data asset."""
    data = assets.existing("DA_Bake") or assets.create(
        "DA_Bake", unreal.WingbeatBake, configure(unreal.DataAssetFactory(), data_asset_class=unreal.WingbeatBake))
    configure(data, meshes=meshes, clips=clips)
    name = "BP_" + assets.destination.rsplit("/", 1)[-1]
    if assets.existing(name):
        return
    blueprint = assets.create(name, unreal.Blueprint,
                              configure(unreal.BlueprintFactory(), parent_class=unreal.WingbeatActor))
    configure(unreal.get_default_object(blueprint.generated_class()), bake=data,
              mode=unreal.WingbeatMode.LOOP if bake["clips"][0]["loop"] else unreal.WingbeatMode.ONCE)
    unreal.BlueprintEditorLibrary.compile_blueprint(blueprint)
    LIBRARY.save_loaded_asset(blueprint, False)
