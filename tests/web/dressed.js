// The toy, with every material extension that a bake keeps or converts.

import { toyModel } from "./toy.js";

const pixel = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR4nGM4MS2lAQAGLwJDN6i8qAAAAABJRU5ErkJggg==";
const ktx2 = Buffer.from("\xABKTX 20\xBB\r\n\x1A\n".padEnd(80, "\0"), "latin1").toString("base64");
const texture = { index: 0, texCoord: 1, extensions: { KHR_texture_transform: { offset: [0.5, 0] } } };

export const glass = {
    KHR_materials_anisotropy: { anisotropyStrength: 0.5, anisotropyRotation: -2, anisotropyTexture: texture },
    KHR_materials_clearcoat: { clearcoatFactor: 1, clearcoatNormalTexture: { ...texture, scale: 0.5 } },
    KHR_materials_diffuse_transmission: { diffuseTransmissionColorFactor: [1, 0.5, 0] },
    KHR_materials_dispersion: { dispersion: 2 },
    KHR_materials_emissive_strength: { emissiveStrength: 4 },
    KHR_materials_ior: { ior: 1.25 },
    KHR_materials_iridescence: { iridescenceFactor: 1, iridescenceThicknessTexture: texture },
    KHR_materials_sheen: { sheenColorFactor: [0.5, 0.25, 0], sheenRoughnessTexture: texture },
    KHR_materials_specular: { specularColorFactor: [2, 1, 1], specularTexture: texture },
    KHR_materials_transmission: { transmissionFactor: 1, transmissionTexture: texture },
    KHR_materials_volume: { thicknessFactor: 0.25, attenuationDistance: 2 },
};

export function dressedModel() {
    const model = toyModel();
    model.images = [{ uri: `data:image/png;base64,${pixel}` }, { uri: `data:image/ktx2;base64,${ktx2}` }];
    model.textures = [{ source: 0 }, { extensions: { KHR_texture_basisu: { source: 1 } } }];
    model.materials[0].extensions = glass;
    model.materials[1].extensions = { KHR_materials_unlit: {} };
    model.materials[2].extensions = { KHR_materials_pbrSpecularGlossiness: { specularGlossinessTexture: texture } };
    model.materials[3].pbrMetallicRoughness.baseColorTexture = { index: 1 };
    model.extensions = { KHR_materials_variants: { variants: [{ name: "summer" }, { name: "winter" }] } };
    model.meshes[1].primitives[0].extensions = {
        KHR_materials_variants: { mappings: [{ material: 0, variants: [0, 1] }] },
    };
    return model;
}
