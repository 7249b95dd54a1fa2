// Plays a Shadertoy export in WebGL 2.
import {readExport} from "./export.js";
import {upload} from "./media.js";
import {fragmentSources, VERTEX} from "./source.js";

const CUBE_SIZE = 1024;
const TIMED = [ "video", "webcam", "music", "musicstream", "mic" ];

// For each face of a cube: the directions of its s and t axes, and of its centre.
const FACES = [
    [ 0, 0, -1, 0, -1, 0, 1, 0, 0 ], [ 0, 0, 1, 0, -1, 0, -1, 0, 0 ], [ 1, 0, 0, 0, 0, 1, 0, 1, 0 ],
    [ 1, 0, 0, 0, 0, -1, 0, -1, 0 ], [ 1, 0, 0, 0, -1, 0, 0, 0, 1 ], [ -1, 0, 0, 0, -1, 0, 0, 0, -1 ]
];

// WebGL's verdict on a shader, where any other error is the player's own fault.
export class Refusal extends Error {}

export class Player {
    constructor(gl, settings) {
        for (const name of ["EXT_color_buffer_float", "OES_texture_float_linear"])
            if (!gl?.getExtension(name)) throw new Error(`no WebGL 2 with ${name}`);
        this.gl = gl;
        this.settings = settings;
        this.made = [];
        this.targets = new Map();
    }

    // One context serves many exports, so all that is made is noted for release().
    make(kind, ...parameters) {
        const object = this.gl[`create${kind}`](...parameters);
        this.made.push([ kind, object ]);
        return object;
    }

    release() {
        this.gl.useProgram(null);
        for (const [kind, object] of this.made) this.gl[`delete${kind}`](object);
    }

    link(sources) {
        const gl = this.gl;
        let complaint;
        for (const source of sources) {
            const program = this.make("Program");
            let shader;
            for (const [stage, text] of [[ gl.VERTEX_SHADER, VERTEX ], [ gl.FRAGMENT_SHADER, source ]]) {
                shader = this.make("Shader", stage);
                gl.shaderSource(shader, text);
                gl.compileShader(shader);
                gl.attachShader(program, shader);
            }
            gl.linkProgram(program);
            if (gl.getProgramParameter(program, gl.LINK_STATUS)) return program;
            const log = `${gl.getShaderInfoLog(shader)}\n${gl.getProgramInfoLog(program)}`;
            complaint = complaint ?? log.match(/^ERROR.*/m)?.[0] ?? log.trim();
        }
        throw new Refusal(complaint);
    }

    // What a tab draws to. `texture` is its latest finished render, and `spare` takes the next.
    target(name) {
        if (this.targets.has(name)) return this.targets.get(name);
        const gl = this.gl;
        const cube = name === "cube";
        const type = cube ? gl.TEXTURE_CUBE_MAP : gl.TEXTURE_2D;
        const [width, height] = cube ? [ CUBE_SIZE, CUBE_SIZE ] : this.settings.size;
        const format = {cube : gl.RGBA16F, image : gl.RGBA8}[name] ?? gl.RGBA32F;
        const mipmapped = this.inputs.some(input => input.target === name && input.filter === "mipmap");
        const levels = mipmapped ? 32 - Math.clz32(Math.max(width, height)) : 1;
        const [texture, spare] = [ 0, 1 ].map(() => {
            const made = this.make("Texture");
            gl.bindTexture(type, made);
            gl.texStorage2D(type, levels, format, width, height);
            return made;
        });
        this.targets.set(name, {type, texture, spare, mipmapped, size : [ width, height, 1 ]});
        return this.targets.get(name);
    }

    async load(input) {
        const gl = this.gl;
        const type = {cubemap : gl.TEXTURE_CUBE_MAP, volume : gl.TEXTURE_3D}[input.kind] ?? gl.TEXTURE_2D;
        const texture = this.make("Texture");
        gl.bindTexture(type, texture);
        const size = await upload(gl, input);
        if (input.filter === "mipmap") gl.generateMipmap(type);
        return {type, texture, size};
    }

    sampler(input) {
        const gl = this.gl;
        const sampler = this.make("Sampler");
        const near = input.filter === "nearest" ? gl.NEAREST : gl.LINEAR;
        const far = input.filter === "mipmap" ? gl.LINEAR_MIPMAP_LINEAR : near;
        gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, near);
        gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, far);
        for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R])
            gl.samplerParameteri(sampler, axis, input.repeat ? gl.REPEAT : gl.CLAMP_TO_EDGE);
        return sampler;
    }

    bindChannels(pass) {
        const gl = this.gl;
        pass.channels.forEach((input, unit) => {
            gl.activeTexture(gl.TEXTURE0 + unit);
            gl.bindTexture(input?.source.type ?? gl.TEXTURE_2D, input?.source.texture ?? null);
            gl.bindSampler(unit, input?.sampler ?? null);
            gl.uniform1i(gl.getUniformLocation(pass.program, `iChannel${unit}`), unit);
        });
    }

    setUniforms(pass, frame) {
        const gl = this.gl;
        const at = name => gl.getUniformLocation(pass.program, name);
        const fps = this.settings.fps;
        const time = this.settings.time + frame / fps;
        gl.uniform3fv(at("iResolution"), this.target(pass.target).size);
        gl.uniform1f(at("iTime"), time);
        gl.uniform1f(at("iTimeDelta"), 1 / fps);
        gl.uniform1f(at("iFrameRate"), fps);
        gl.uniform1i(at("iFrame"), frame);
        gl.uniform4f(at("iMouse"), 0, 0, 0, 0);
        gl.uniform4f(at("iDate"), 2000, 0, 1, time);
        gl.uniform1f(at("iSampleRate"), 44100);
        pass.channels.forEach((input, unit) => {
            gl.uniform1f(at(`iChannelTime[${unit}]`), TIMED.includes(input?.kind) ? time : 0);
            gl.uniform3fv(at(`iChannelResolution[${unit}]`), input?.source.size ?? [ 0, 0, 0 ]);
        });
    }

    draw(pass, frame) {
        const gl = this.gl;
        const target = this.target(pass.target);
        const cube = pass.target === "cube";
        gl.useProgram(pass.program);
        this.bindChannels(pass);
        this.setUniforms(pass, frame);
        gl.viewport(0, 0, target.size[0], target.size[1]);
        for (let face = 0; face < (cube ? 6 : 1); face++) {
            const side = cube ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + face : gl.TEXTURE_2D;
            gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, side, target.spare, 0);
            gl.uniformMatrix3fv(gl.getUniformLocation(pass.program, "player_face"), false, FACES[face]);
            gl.drawArrays(gl.TRIANGLES, 0, 3);
        }
        [target.texture, target.spare] = [ target.spare, target.texture ];
        if (target.mipmapped) {
            gl.bindTexture(target.type, target.texture);
            gl.generateMipmap(target.type);
        }
    }

    // The RGBA bytes of the frame that the settings name, bottom row first.
    async play(json) {
        const gl = this.gl;
        const {common, passes} = readExport(json);
        if (!passes.some(pass => pass.target === "image")) throw new Refusal("no Image tab");
        this.inputs = passes.flatMap(pass => pass.channels).filter(Boolean);
        for (const pass of passes) {
            pass.program = this.link(fragmentSources(common, pass));
            this.target(pass.target);
        }
        for (const input of this.inputs) {
            input.source = input.target ? this.target(input.target) : await this.load(input);
            input.sampler = this.sampler(input);
        }
        gl.bindFramebuffer(gl.FRAMEBUFFER, this.make("Framebuffer"));
        gl.disable(gl.DITHER);
        // Nothing can read the Image tab, so only its last frame is drawn.
        for (let frame = 0; frame <= this.settings.frame; frame++)
            for (const pass of passes)
                if (pass.target !== "image" || frame === this.settings.frame) this.draw(pass, frame);
        const [width, height] = this.settings.size;
        const pixels = new Uint8Array(4 * width * height);
        gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
        const error = gl.getError();
        if (error !== gl.NO_ERROR) throw new Error(`WebGL error ${error}`);
        return pixels;
    }
}
