import { definePictureElement, PictureElement } from 'renderwright/element';

/** The least picture element: it shows its image, video, canvas or source. */
class MediaPicture extends PictureElement {
  compose = () => ({ source: this.media });
  openFile = () => Promise.reject(new Error('it is not a picture'));
  closeFile() {}
}

definePictureElement('rw-media', MediaPicture);
