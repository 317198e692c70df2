import { definePass } from '/dist/cdn/renderwright.js';

const COPY = {
  name: 'The "mirror" pass',
  fragment: `
    in vec2 uv;
    out vec4 color;
    uniform sampler2D picture;
    uniform bool flip;
    void main() { color = texture(picture, vec2(flip ? 1. - uv.x : uv.x, uv.y)); }`,
};

definePass({
  name: 'mirror',
  render({ frame, input }) {
    const inset = frame.borrow({ width: Math.ceil(frame.width / 4), height: Math.ceil(frame.height / 4) });
    frame.bind(inset);
    frame.drawShader(COPY, { picture: input.texture, flip: true });

    frame.bind();
    frame.drawShader(COPY, { picture: input.texture, flip: false });
    frame.gl.viewport(0, frame.height - inset.height, inset.width, inset.height);
    frame.drawShader(COPY, { picture: inset.texture, flip: false });
  },
});
