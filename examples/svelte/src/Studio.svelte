<script lang="ts">
  const LOOKS = ['bloom', 'oil-paint', 'pixelate', 'vintage'];

  let look = $state(LOOKS[0]);
  let lamp = $state(1.5);
  let status = $state('Loading …');
</script>

<main>
  <rw-viewport
    id="stage"
    src="/lighthouse.glb"
    alt="A lighthouse at night, cut open like a doll's house"
    autoplay
    camera-controls
    camera-orbit="10deg 81deg 13.2m"
    camera-target="0 2.2 0"
    sky="#04061a #131f56 #0b1230"
    ambient="#3c4680"
    key-color="#8fb0ff"
    key-energy="0.45"
    outline={1.2}
    onload={({ currentTarget }) => (status = `Loaded, ${currentTarget.duration} seconds long.`)}
    onerror={({ error }) => (status = error.message)}
  >
    <rw-pool position={[1.6, 1.4, -0.3]} color="#ffa828" range="3.5" energy={lamp}></rw-pool>
    <rw-pass name={look}></rw-pass>
  </rw-viewport>
  <aside>
    <rw-ascii-canvas for="stage" cols="64" alt="The same, in letters"></rw-ascii-canvas>
    <label>
      Look
      <select bind:value={look}>
        {#each LOOKS as name (name)}<option>{name}</option>{/each}
      </select>
    </label>
    <label>Lamp <input type="range" max="3" step="0.1" bind:value={lamp} /></label>
    <rw-recorder
      for="stage"
      width="1280"
      height="720"
      filename="lighthouse"
      onfinish={({ detail }) => (status = `Recorded ${detail.frames} frames.`)}
    ></rw-recorder>
    <output>{status}</output>
  </aside>
</main>
