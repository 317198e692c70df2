import { loadModel } from 'renderwright/scene';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

export default { renderwright: loadModel, 'three.js': (url) => new GLTFLoader().loadAsync(url) };
