// The toy, with every map of glTF's core material, texture transforms, a cut-out, blending and single-sided faces.

import { deflateSync } from "node:zlib";
import { toyModel } from "./toy.js";

function chunk(type, data) {
    const body = Buffer.concat([Buffer.from(type), data]);
    let sum = -1;
    for (const byte of body)
        for (let bit = 0; bit < 8; ++bit) sum = (sum >>> 1) ^ ((sum ^ (byte >> bit)) & 1 ? 0xedb88320 : 0);
    return Buffer.concat([bigEndian(data.length), body, bigEndian(~sum)]);
}

const bigEndian = (value) => Buffer.from(Uint32Array.of(value).buffer).reverse();

/** Two texels a side, from two colours. */
function checker(a, b) {
    const png = Buffer.concat([
        Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
        chunk("IHDR", Buffer.concat([bigEndian(2), bigEndian(2), Buffer.of(8, 6, 0, 0, 0)])),
        chunk("IDAT", deflateSync(Buffer.of(0, ...a, ...b, 0, ...b, ...a))),
        chunk("IEND", Buffer.of()),
    ]);
    return { uri: `data:image/png;base64,${png.toString("base64")}` };
}

export function paintedModel() {
    const model = toyModel();
    const accessor = (rows) => {
        const bytes = Buffer.from(Float32Array.from(rows.flat()).buffer);
        const [byteLength, uri] = [bytes.length, `data:application/octet-stream;base64,${bytes.toString("base64")}`];
        const bufferView =
            model.bufferViews.push({ buffer: model.buffers.push({ byteLength, uri }) - 1, byteLength }) - 1;
        return model.accessors.push({ bufferView, componentType: 5126, count: 6, type: `VEC${rows[0].length}` }) - 1;
    };
    const uvs = accessor([0, 1, 3, 0, 3, 2].map((corner) => [corner & 1, corner >> 1]));
    const attributes = model.meshes.map(({ primitives }) => primitives[0].attributes);
    for (const each of attributes) Object.assign(each, { TEXCOORD_0: uvs, TEXCOORD_1: uvs });
    // Without these, each renderer makes up its own frame for the sail's normal map.
    attributes[1].NORMAL = accessor(Array(6).fill([0, 1, 0]));
    attributes[1].TANGENT = accessor(Array(6).fill([1, 0, 0, -1]));

    model.images = [
        checker([255, 255, 255, 255], [90, 200, 255, 60]),
        checker([40, 90, 255, 255], [255, 255, 0, 255]),
        checker([220, 128, 215, 255], [128, 128, 255, 255]),
    ];
    model.samplers = [{ magFilter: 9728, minFilter: 9728 }];
    model.textures = model.images.map((_, source) => ({ source, sampler: 0 }));
    const moved = (index, transform, texCoord = 0) => ({
        index,
        texCoord,
        extensions: { KHR_texture_transform: transform },
    });
    const [body, sail, blades, glass] = model.materials;
    Object.assign(body, {
        occlusionTexture: moved(1, { scale: [2, 1] }, 1),
        emissiveTexture: moved(0, { rotation: 0.6 }),
    });
    Object.assign(body, { emissiveFactor: [0, 0.3, 0.4], doubleSided: false });
    Object.assign(sail.pbrMetallicRoughness, { metallicFactor: 1, metallicRoughnessTexture: { index: 1 } });
    sail.normalTexture = moved(2, { scale: [3, 1] });
    Object.assign(blades, { alphaMode: "MASK" }).pbrMetallicRoughness.baseColorTexture = { index: 0 };
    glass.pbrMetallicRoughness.baseColorTexture = moved(0, { offset: [0.25, 0], scale: [2, 2] });
    model.extensionsUsed = ["KHR_texture_transform"];
    return model;
}
