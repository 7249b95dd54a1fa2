// Reads a Shadertoy export. It shares nothing with the reader that it judges.

const BUFFERS = {
    "257" : "A",
    "258" : "B",
    "259" : "C",
    "260" : "D",
    "4dXGR8" : "A",
    "XsXGR8" : "B",
    "4sXGR8" : "C",
    "XdfGR8" : "D"
};

function readInput(input) {
    const file = (input.src ?? input.filepath ?? "").split("/").pop();
    const kind = input.ctype ?? input.type;
    const sampler = input.sampler ?? {};
    let target = null;
    if (kind === "buffer") target = BUFFERS[input.id];
    if (kind === "cubemap" && ([ "41", "4dX3Rr" ].includes(String(input.id)) || file === "cubemap00.png"))
        target = "cube";
    return {
        kind,
        file,
        target,
        filter : sampler.filter,
        repeat : sampler.wrap === "repeat",
        vflip : String(sampler.vflip) === "true",
        srgb : String(sampler.srgb) === "true"
    };
}

function readPass(pass) {
    const channels = [ null, null, null, null ];
    for (const input of pass.inputs ?? []) channels[input.channel] = readInput(input);
    const buffer = BUFFERS[pass.outputs?.[0]?.id] ?? "A";
    return {code : pass.code, channels, target : {buffer, cubemap : "cube", image : "image"}[pass.type]};
}

// The Common tab's text, and the passes in the order in which they run.
export function readExport(json) {
    const shader = json.Shader ?? json.shaders?.[0] ?? json[0] ?? json;
    const tabs = type => shader.renderpass.filter(pass => pass.type === type);
    return {
        common : tabs("common").map(pass => pass.code).join("\n"),
        passes : [ "buffer", "cubemap", "image" ].flatMap(tabs).map(readPass)
    };
}
