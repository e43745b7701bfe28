"""Lays out a skinned, opaque model as an FBX scene: Y up, centimetres, embedded textures and a take for each clip."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from .fbx_binary import CREATION_TIME, FILE_ID, VERSION, Long, Record, Value, encode_records
from .maths import floats
from .model import Clip, Floats, Material, Mesh, Model, Surface, local_positions, materials

_CREATOR = "Wingbeat example generator"
_CENTIMETRES = 100.0
_TICKS_PER_SECOND = 46186158000
_CUSTOM_RATE = 14
_TIME_MODES = {60: 3, 30: 6, 24: 11}
_LINEAR_KEY = 0x104
_SCENE_ROOT = Long(0)


@dataclass
class _Scene:
    objects: list[Record] = field(default_factory=list)
    connections: list[Record] = field(default_factory=list)


def _leaves(**values: Value) -> list[Record]:
    return [Record(name, [value]) for name, value in values.items()]


def _properties(*rows: Sequence[Value]) -> Record:
    """Each row is a name, a type, a label, flags and then the values."""
    return Record("Properties70", children=[Record("P", row) for row in rows])


def _rounded(values: ArrayLike) -> Floats:
    """Doubles with short mantissas, which deflate well and hide last-digit differences between machines."""
    return floats(np.round(floats(values) * 2.0 ** 16) / 2.0 ** 16 + 0.0)


def _translation(metres: ArrayLike) -> Floats:
    matrix = np.eye(4)
    matrix[3, :3] = _rounded(floats(metres) * _CENTIMETRES)
    return matrix


def _euler_xyz(matrices: Floats) -> Floats:
    """Degrees, unwrapped because a reader blends the angles themselves."""
    angles = np.stack([np.arctan2(matrices[:, 2, 1], matrices[:, 2, 2]), -np.arcsin(matrices[:, 2, 0]),
                       np.arctan2(matrices[:, 1, 0], matrices[:, 0, 0])], axis=-1)
    return floats(np.degrees(np.unwrap(angles, axis=0)))


def _end_time(clip: Clip) -> Long:
    return Long(clip.frames * _TICKS_PER_SECOND // clip.fps)


def _add(scene: _Scene, kind: str, name: str, category: str, subtype: str, children: Sequence[Record]) -> Long:
    identity = Long(1000000 + len(scene.objects))
    scene.objects.append(Record(kind, [identity, f"{name}\x00\x01{category}", subtype], children))
    return identity


def _connect(scene: _Scene, child: Long, parent: Long, slot: str | None = None) -> None:
    scene.connections.append(Record("C", ["OP", child, parent, slot] if slot else ["OO", child, parent]))


def _add_node(scene: _Scene, name: str, subtype: str, position: ArrayLike, parent: Long) -> Long:
    node = _add(scene, "Model", name, "Model", subtype, [
        *_leaves(Version=232),
        _properties(["InheritType", "enum", "", "", 1], ["DefaultAttributeIndex", "int", "Integer", "", 0],
                    ["Lcl Translation", "Lcl Translation", "", "A", *_translation(position)[3, :3]],
                    ["Lcl Rotation", "Lcl Rotation", "", "A", 0.0, 0.0, 0.0],
                    ["Lcl Scaling", "Lcl Scaling", "", "A", 1.0, 1.0, 1.0]),
        *_leaves(Shading=True, Culling="CullingOff")])
    _connect(scene, node, parent)
    return node


def _add_skeleton(scene: _Scene, model: Model) -> dict[str, Long]:
    bones: dict[str, Long] = {}
    positions = local_positions(model)
    for joint in model.joints:
        parent = bones[joint.parent] if joint.parent else _SCENE_ROOT
        bones[joint.name] = _add_node(scene, joint.name, "LimbNode", positions[joint.name], parent)
        attribute = _add(scene, "NodeAttribute", joint.name, "NodeAttribute", "LimbNode",
                         [_properties(["Size", "double", "Number", "", 10.0]), *_leaves(TypeFlags="Skeleton")])
        _connect(scene, attribute, bones[joint.name])
    return bones


def _add_texture(scene: _Scene, name: str, png: bytes) -> Long:
    path = f"{name}.png"
    video = _add(scene, "Video", name, "Video", "Clip", [
        *_leaves(Type="Clip"), _properties(["Path", "KString", "XRefUrl", "", path]),
        *_leaves(UseMipMap=0, Filename=path, RelativeFilename=path, Content=png)])
    texture = _add(scene, "Texture", name, "Texture", "", [
        *_leaves(Type="TextureVideoClip", Version=202, TextureName=f"{name}\x00\x01Texture"),
        _properties(["UVSet", "KString", "", "", "UVMap"], ["UseMaterial", "bool", "", "", 1]),
        *_leaves(Media=f"{name}\x00\x01Video", FileName=path, RelativeFilename=path)])
    _connect(scene, video, texture)
    return texture


def _add_material(scene: _Scene, material: Material) -> Long:
    identity = _add(scene, "Material", material.name, "Material", "", [
        *_leaves(Version=102, ShadingModel="Phong", MultiLayer=0),
        _properties(["DiffuseColor", "Color", "", "A", 1.0, 1.0, 1.0], ["DiffuseFactor", "Number", "", "A", 1.0],
                    ["SpecularColor", "Color", "", "A", 1.0, 1.0, 1.0], ["SpecularFactor", "Number", "", "A", 0.2],
                    ["ShininessExponent", "Number", "", "A", (10.0 * (1.0 - material.roughness)) ** 2],
                    ["Shininess", "double", "Number", "", (10.0 * (1.0 - material.roughness)) ** 2],
                    ["ReflectionFactor", "Number", "", "A", 0.0])])
    _connect(scene, _add_texture(scene, f"{material.name}_colour", material.colour_png), identity, "DiffuseColor")
    if material.normal_png:
        _connect(scene, _add_texture(scene, f"{material.name}_normal", material.normal_png), identity, "NormalMap")
    return identity


def _geometry(surface: Surface) -> list[Record]:
    corners = surface.triangles.astype(np.int32)
    polygons = corners.copy()
    polygons[:, 2] = ~polygons[:, 2]  # Marks each polygon's last corner.

    def layer(kind: str, name: str, mapping: str, reference: str, **data: Value) -> Record:
        return Record(f"LayerElement{kind}", [0], _leaves(
            Version=101, Name=name, MappingInformationType=mapping, ReferenceInformationType=reference, **data))

    layers = [layer("Normal", "", "ByVertice", "Direct", Normals=_rounded(surface.normals)),
              layer("UV", "UVMap", "ByPolygonVertex", "IndexToDirect",
                    UV=_rounded(surface.uvs * floats([1, -1]) + floats([0, 1])), UVIndex=corners),
              layer("Material", "", "AllSame", "IndexToDirect", Materials=np.zeros(1, np.int32))]
    contents = [Record("LayerElement", children=_leaves(Type=element.name, TypedIndex=0)) for element in layers]
    return [*_leaves(Vertices=_rounded(surface.positions * _CENTIMETRES), PolygonVertexIndex=polygons,
                     GeometryVersion=124), *layers, Record("Layer", [0], [*_leaves(Version=100), *contents])]


def _add_mesh(scene: _Scene, model: Model, mesh: Mesh, material: Long, bones: dict[str, Long]) -> Long:
    node = _add_node(scene, mesh.name, "Mesh", (0, 0, 0), _SCENE_ROOT)
    geometry = _add(scene, "Geometry", mesh.name, "Geometry", "Mesh", _geometry(mesh.surface))
    skin = _add(scene, "Deformer", mesh.name, "Deformer", "Skin", _leaves(Version=101, Link_DeformAcuracy=50.0))
    _connect(scene, geometry, node)
    _connect(scene, material, node)
    _connect(scene, skin, geometry)
    for joint in model.joints:
        if joint.name not in mesh.weights:
            continue
        weights = _rounded(mesh.weights[joint.name])
        indices = np.flatnonzero(weights).astype(np.int32)
        cluster = _add(scene, "Deformer", f"{mesh.name}_{joint.name}", "SubDeformer", "Cluster", [
            *_leaves(Version=100), Record("UserData", ["", ""]),
            *_leaves(Indexes=indices, Weights=weights[indices], Transform=_translation(-floats(joint.position)),
                     TransformLink=_translation(joint.position))])
        _connect(scene, cluster, skin)
        _connect(scene, bones[joint.name], cluster)
    return node


def _add_bind_pose(scene: _Scene, matrices: dict[Long, Floats]) -> None:
    _add(scene, "Pose", "BindPose", "Pose", "BindPose", [
        *_leaves(Type="BindPose", Version=100, NbPoseNodes=len(matrices)),
        *(Record("PoseNode", children=_leaves(Node=node, Matrix=matrix)) for node, matrix in matrices.items())])


def _add_curves(scene: _Scene, name: str, clip: Clip, keys: Floats) -> Long:
    channels = dict(zip(("d|X", "d|Y", "d|Z"), _rounded(keys).T))
    node = _add(scene, "AnimationCurveNode", name, "AnimCurveNode", "",
                [_properties(*([slot, "Number", "", "A", values[0]] for slot, values in channels.items()))])
    times = np.arange(clip.frames + 1, dtype=np.int64) * _TICKS_PER_SECOND // clip.fps
    for slot, values in channels.items():
        curve = _add(scene, "AnimationCurve", "", "AnimCurve", "", _leaves(
            Default=values[0], KeyVer=4008, KeyTime=times, KeyValueFloat=values.astype(np.float32),
            KeyAttrFlags=np.array([_LINEAR_KEY], np.int32), KeyAttrDataFloat=np.zeros(4, np.float32),
            KeyAttrRefCount=np.array([len(times)], np.int32)))
        _connect(scene, curve, node, slot)
    return node


def _add_clip(scene: _Scene, model: Model, clip: Clip, bones: dict[str, Long]) -> None:
    span = {"LocalStart": Long(0), "LocalStop": _end_time(clip),
            "ReferenceStart": Long(0), "ReferenceStop": _end_time(clip)}
    stack = _add(scene, "AnimationStack", clip.name, "AnimStack", "",
                 [_properties(*((name, "KTime", "Time", "", time) for name, time in span.items()))])
    layer = _add(scene, "AnimationLayer", "BaseLayer", "AnimLayer", "", [])
    _connect(scene, layer, stack)
    rest = local_positions(model)
    tracks = [(joint, "R", "Lcl Rotation", _euler_xyz(keys)) for joint, keys in clip.rotations.items()]
    tracks += [(joint, "T", "Lcl Translation", (rest[joint] + keys) * _CENTIMETRES)
               for joint, keys in clip.offsets.items()]
    for joint, name, slot, keys in tracks:
        curves = _add_curves(scene, name, clip, keys)
        _connect(scene, curves, layer)
        _connect(scene, curves, bones[joint], slot)


def _header(clip: Clip) -> list[Record]:
    stamp = _leaves(Version=1000, Year=1970, Month=1, Day=1, Hour=10, Minute=0, Second=0, Millisecond=0)
    axes = {"UpAxis": 1, "UpAxisSign": 1, "FrontAxis": 2, "FrontAxisSign": 1, "CoordAxis": 0, "CoordAxisSign": 1,
            "OriginalUpAxis": 1, "OriginalUpAxisSign": 1}
    settings = _properties(
        *((name, "int", "Integer", "", value) for name, value in axes.items()),
        ["UnitScaleFactor", "double", "Number", "", 1.0], ["OriginalUnitScaleFactor", "double", "Number", "", 1.0],
        ["TimeMode", "enum", "", "", _TIME_MODES.get(clip.fps, _CUSTOM_RATE)],
        ["TimeSpanStart", "KTime", "Time", "", Long(0)], ["TimeSpanStop", "KTime", "Time", "", _end_time(clip)],
        ["CustomFrameRate", "double", "Number", "", float(clip.fps)])
    document = Record("Document", [Long(1), "Scene", "Scene"], [
        _properties(["SourceObject", "object", "", ""], ["ActiveAnimStackName", "KString", "", "", clip.name]),
        *_leaves(RootNode=_SCENE_ROOT)])
    return [
        Record("FBXHeaderExtension", children=[*_leaves(FBXHeaderVersion=1003, FBXVersion=VERSION, EncryptionType=0),
                                               Record("CreationTimeStamp", children=stamp),
                                               *_leaves(Creator=_CREATOR)]),
        *_leaves(FileId=FILE_ID, CreationTime=CREATION_TIME, Creator=_CREATOR),
        Record("GlobalSettings", children=[*_leaves(Version=1000), settings]),
        Record("Documents", children=[*_leaves(Count=1), document]),
        Record("References", children=[])]


def _definitions(scene: _Scene) -> Record:
    counts = Counter(["GlobalSettings", *(record.name for record in scene.objects)])
    return Record("Definitions", children=[
        *_leaves(Version=100, Count=counts.total()),
        *(Record("ObjectType", [kind], _leaves(Count=count)) for kind, count in counts.items())])


def _take(clip: Clip) -> Record:
    span = [Long(0), _end_time(clip)]
    return Record("Take", [clip.name],
                  [*_leaves(FileName=f"{clip.name}.tak"), Record("LocalTime", span), Record("ReferenceTime", span)])


def encode_fbx(model: Model) -> bytes:
    if any(mesh.parent or mesh.material.cutout for mesh in model.meshes):
        raise ValueError(f"{model.name}: the FBX writer takes only skinned, opaque meshes")
    scene = _Scene()
    bones = _add_skeleton(scene, model)
    material_ids = {material: _add_material(scene, material) for material in materials(model)}
    nodes = [_add_mesh(scene, model, mesh, material_ids[mesh.material], bones) for mesh in model.meshes]
    _add_bind_pose(scene, {node: np.eye(4) for node in nodes}
                   | {bones[joint.name]: _translation(joint.position) for joint in model.joints})
    for clip in model.clips:
        _add_clip(scene, model, clip, bones)
    return encode_records([
        *_header(model.clips[0]), _definitions(scene),
        Record("Objects", children=scene.objects), Record("Connections", children=scene.connections),
        Record("Takes", children=[*_leaves(Current=model.clips[0].name), *map(_take, model.clips)])])
