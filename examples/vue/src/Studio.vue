<script setup lang="ts">
import { ref } from 'vue';

const LOOKS = ['bloom', 'oil-paint', 'pixelate', 'vintage'];

const look = ref(LOOKS[0]);
const lamp = ref(1.5);
const status = ref('Loading …');
</script>

<template>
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
      :outline="1.2"
      @load="status = `Loaded, ${$event.currentTarget.duration} seconds long.`"
      @error="status = $event.error.message"
    >
      <rw-pool :position="[1.6, 1.4, -0.3]" color="#ffa828" range="3.5" :energy="lamp" />
      <rw-pass :name="look" />
    </rw-viewport>
    <aside>
      <rw-ascii-canvas for="stage" cols="64" alt="The same, in letters" />
      <label>
        Look
        <select v-model="look">
          <option v-for="name in LOOKS" :key="name">{{ name }}</option>
        </select>
      </label>
      <label>Lamp <input v-model.number="lamp" type="range" max="3" step="0.1" /></label>
      <rw-recorder
        for="stage"
        width="1280"
        height="720"
        filename="lighthouse"
        @finish="status = `Recorded ${$event.detail.frames} frames.`"
      />
      <output>{{ status }}</output>
    </aside>
  </main>
</template>
