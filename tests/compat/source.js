// The GLSL around a tab's own.

export const VERTEX = `#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`;

const HEADER = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler3D;
precision highp samplerCube;
#define HW_PERFORMANCE 1
uniform vec3 iResolution, iChannelResolution[4];
uniform float iTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];
uniform int iFrame;
uniform vec4 iMouse, iDate;
uniform mat3 player_face;
out vec4 player_out;
`;

const PICTURE = {
    prototype : "void mainImage(out vec4 c, in vec2 f);",
    call : "mainImage(player_colour, gl_FragCoord.xy);"
};
const CUBE = {
    prototype : "void mainCubemap(out vec4 c, in vec2 f, in vec3 o, in vec3 d);",
    call : `vec3 player_ray = player_face * vec3(2. * gl_FragCoord.xy / iResolution.xy - 1., 1);
            mainCubemap(player_colour, gl_FragCoord.xy, vec3(0), normalize(player_ray));`
};

// The texts to try in turn. Some shaders make mainImage a macro, and need main after them; others define
// macros that would wreck a main after them.
export function fragmentSources(common, pass) {
    const samplers = pass.channels.map((input, index) => {
        const type = {cubemap : "samplerCube", volume : "sampler3D"}[input?.kind] ?? "sampler2D";
        return `uniform ${type} iChannel${index};\n`;
    });
    const entry = pass.target === "cube" ? CUBE : PICTURE;
    const head = HEADER + samplers.join("");
    const main = `void main() {
        vec4 player_colour = vec4(0, 0, 0, 1);
        ${entry.call}
        player_out = player_colour;
    }\n`;
    const own = `${common}\n\n${pass.code}\n\n`;
    return [ head + own + main, `${head}${entry.prototype}\n${main}${own}` ];
}
