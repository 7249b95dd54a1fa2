// Fills textures with what a channel reads, other than another tab.

async function download(file) {
    const answer = await fetch(`media/${encodeURIComponent(file)}`);
    if (!answer.ok) throw new Error(`no media file ${file}`);
    return answer.blob();
}

// The site loads these pictures, known by the start of their names, with one channel.
const RED_PICTURES = [ "0a405623", "0c7bf5fe", "85a6d686", "ad56fba9", "27012b4e" ];

async function uploadPicture(gl, face, file, input) {
    const picture = await createImageBitmap(await download(file), {
        imageOrientation : input.vflip ? "flipY" : "from-image",
        premultiplyAlpha : "none",
        colorSpaceConversion : "none"
    });
    if (RED_PICTURES.some(start => file.startsWith(start)))
        gl.texImage2D(face, 0, gl.R8, gl.RED, gl.UNSIGNED_BYTE, picture);
    else
        gl.texImage2D(face, 0, input.srgb ? gl.SRGB8_ALPHA8 : gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, picture);
    const size = [ picture.width, picture.height, 1 ];
    picture.close();
    return size;
}

async function uploadCube(gl, input) {
    // Turning a cube upside down also exchanges its top and bottom.
    const order = input.vflip ? [ 0, 1, 3, 2, 4, 5 ] : [ 0, 1, 2, 3, 4, 5 ];
    let size;
    for (const [face, number] of order.entries()) {
        const file = number ? input.file.replace(/(\.[^.]*)?$/, `_${number}$1`) : input.file;
        size = await uploadPicture(gl, gl.TEXTURE_CUBE_MAP_POSITIVE_X + face, file, input);
    }
    return size;
}

async function uploadVolume(gl, input) {
    const bytes = await (await download(input.file)).arrayBuffer();
    const header = new DataView(bytes);
    const size = [ 4, 8, 12 ].map(offset => header.getUint32(offset, true));
    const channels = [ "R", "RG", "RGB", "RGBA" ][header.getUint8(16) - 1];
    const floats = header.getUint16(18, true) === 10;
    gl.texImage3D(gl.TEXTURE_3D, 0, gl[channels + (floats ? "32F" : "8")], ...size, 0,
                  gl[channels === "R" ? "RED" : channels], floats ? gl.FLOAT : gl.UNSIGNED_BYTE,
                  floats ? new Float32Array(bytes, 20) : new Uint8Array(bytes, 20));
    return size;
}

// rows: the one level that fills each row.
function uploadRows(gl, width, rows) {
    const bytes = Uint8Array.from(rows.flatMap(level => Array(width).fill(level)));
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.R8, width, rows.length, 0, gl.RED, gl.UNSIGNED_BYTE, bytes);
    return [ width, rows.length, 1 ];
}

// Fills the bound texture, and gives its iChannelResolution.
export async function upload(gl, input) {
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    switch (input.kind) {
    case "texture":
    case "video": return uploadPicture(gl, gl.TEXTURE_2D, input.file, input);
    case "webcam": return uploadPicture(gl, gl.TEXTURE_2D, "webcam.png", input);
    case "cubemap": return uploadCube(gl, input);
    case "volume": return uploadVolume(gl, input);
    case "keyboard": return uploadRows(gl, 256, [ 0, 0, 0 ]);
    case "music":
    case "musicstream":
    case "mic": return uploadRows(gl, 512, [ 0, 128 ]);
    default: throw new Error(`unknown kind of input: ${input.kind}`);
    }
}
