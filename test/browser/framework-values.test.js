import { expect } from '@open-wc/testing';
import 'renderwright';

describe('values that frameworks pass', () => {
  it('has the default back when Vue clears a property', () => {
    for (const [tag, key, value, cleared, fallback] of [
      ['rw-pool', 'energy', 3, 0, 1],
      ['rw-recorder', 'width', 640, 0, undefined],
      ['rw-viewport', 'fit', 'cover', '', 'contain'],
      ['rw-viewport', 'autoRotateDelay', 10, 0, 3000],
    ]) {
      const element = document.createElement(tag);
      element[key] = value;
      element[key] = cleared;
      element.removeAttribute(key);
      expect([element[key], element.error]).to.deep.equal([fallback, null]);
    }
  });

  it('takes undefined for the time and the rate', () => {
    const element = Object.assign(document.createElement('rw-ascii-canvas'), {
      duration: 5,
      currentTime: 2,
      playbackRate: 3,
    });
    Object.assign(element, { currentTime: undefined, playbackRate: undefined });
    expect([element.currentTime, element.playbackRate]).to.deep.equal([2, 1]);
  });
});
