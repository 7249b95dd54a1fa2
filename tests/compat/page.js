// Takes exports from the driver one at a time, and posts each picture back.
import {Player, Refusal} from "./player.js";

const gl = document.createElement("canvas").getContext("webgl2");

async function answerTo(job) {
    let player;
    try {
        player = new Player(gl, job.settings);
        const pixels = await player.play(job.export);
        if (!gl.isContextLost()) return [ "rendered", pixels ];
    } catch (error) {
        if (!gl?.isContextLost()) return [ error instanceof Refusal ? "refused" : "broken", error.message ];
    } finally {
        player?.release();
    }
    return [ "crashed", "the context was lost" ];
}

async function work() {
    for (;;) {
        const [status, body] = await answerTo(await (await fetch("job")).json());
        await fetch(`answer/${status}`, {method : "POST", body});
    }
}

work();
