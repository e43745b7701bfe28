"""Imports files as the assets of one content folder, and overwrites those of an earlier import in place."""

import zlib
from pathlib import Path
from typing import Any, Callable

import unreal
from wingbeat_exr import read_halves, write_floats
from wingbeat_graph import EDIT, Graph, configure

LIBRARY = unreal.EditorAssetLibrary
Json = dict[str, Any]


def has_plugin() -> bool:
    """Without it, the shaders are in the engine's own folder and there is no actor."""
    return hasattr(unreal, "WingbeatActor")


def as_data(texture: Any, compression: Any, filtered: bool = False) -> Any:
    return configure(
        texture, srgb=False, compression_settings=compression,
        mip_gen_settings=unreal.TextureMipGenSettings.TMGS_NO_MIPMAPS, virtual_texture_streaming=False,
        never_stream=True, address_x=unreal.TextureAddress.TA_CLAMP, address_y=unreal.TextureAddress.TA_CLAMP,
        filter=unreal.TextureFilter.TF_BILINEAR if filtered else unreal.TextureFilter.TF_NEAREST)


class Assets:
    """They are named by number, so no name in the bake becomes a path."""

    def __init__(self, folder: Path, destination: str, include: str, scratch: Path) -> None:
        self.folder, self.destination, self.include, self.scratch = folder, destination.rstrip("/"), include, scratch
        self.tools = unreal.AssetToolsHelpers.get_asset_tools()
        self.imported: dict[Path, Any] = {}
        self.outdated: set[str] = set()

    def file(self, path: Path, kind: Any) -> Any:
        if path not in self.imported:
            task = configure(unreal.AssetImportTask(), filename=str(path), destination_path=self.destination,
                             automated=True, replace_existing=True)
            self.tools.import_asset_tasks([task])
            found = [asset for asset in task.get_objects() if isinstance(asset, kind)]
            if len(found) != 1:
                raise RuntimeError(f"Importing {path} gave {len(found)} assets of the kind {kind.__name__}.")
            self.imported[path] = found[0]
        return self.imported[path]

    def data(self, entry: Json, filtered: bool = False) -> Any:
        """Data must reach the GPU bit for bit. These two settings are uncompressed RGBA, of bytes and of halves."""
        path, settings = self.folder / entry["file"], unreal.TextureCompressionSettings
        if path in self.imported:
            return self.imported[path]
        texture = self.file(path, unreal.Texture2D)
        if path.suffix == ".png":
            return as_data(texture, settings.TC_VECTOR_DISPLACEMENTMAP, filtered)
        if has_plugin() and (unreal.WingbeatBake.source_checksum(texture)
                             != zlib.crc32(read_halves(path, entry["width"], entry["height"]))):
            unreal.log_warning(f"Wingbeat: the editor's texels are not those of {path}, so it may play wrongly.")
        return as_data(texture, settings.TC_HDR, filtered)

    def table(self, name: str, rows: list[list[list[float]]]) -> Any:
        """A texture of whole floats."""
        texture = self.file(write_floats(self.scratch / f"{name}.exr", rows), unreal.Texture2D)
        return as_data(texture, unreal.TextureCompressionSettings.TC_HDR_F32)

    def existing(self, name: str) -> Any:
        path = f"{self.destination}/{name}"
        return unreal.load_asset(path) if LIBRARY.does_asset_exist(path) else None

    def create(self, name: str, kind: Any, factory: Any) -> Any:
        return self.tools.create_asset(name, self.destination, kind, factory)

    def material(self, name: str, build: Callable[[Graph], None]) -> Any:
        """An earlier import's is kept, with whatever an artist has done to it."""
        kept = self.existing(name)
        # The first release's have none of these.
        if kept and not {"Smear", "Strengths"} & set(map(str, EDIT.get_vector_parameter_names(kept))):
            self.outdated.add(name)
        return kept or self.built(self.create(name, unreal.Material, unreal.MaterialFactoryNew()), build)

    def function(self, name: str, build: Callable[[Graph], None]) -> Any:
        """The same for a Material Function."""
        return self.existing(name) or self.built(configure(
            self.create(name, unreal.MaterialFunction, unreal.MaterialFunctionFactoryNew()), expose_to_library=True,
            library_categories_text=["Wingbeat"]), build)

    def built(self, asset: Any, build: Callable[[Graph], None]) -> Any:
        graph = Graph(asset, self.include)
        try:
            build(graph)
        except Exception:
            LIBRARY.delete_loaded_asset(asset)  # Or the next import would keep half a graph.
            raise
        return graph.finish()
