import { createComponent } from '@lit/react';
import * as React from 'react';
import { defineElement, type SettingsElement } from '../../element/src/index.js';
import { keepMissedEvents } from './missed-events.js';
import { sortProps, type PropNames, type Props } from './props.js';

/** The type of a wrapper: it takes `Own`, and what any HTML element takes. Its ref is the element. */
export type Wrapper<Target, Own, Others = unknown> = React.ForwardRefExoticComponent<
  Own & Omit<React.HTMLAttributes<Target>, keyof Own> & React.RefAttributes<Target> & Others
>;

/** Registers a tag, and gives its React component. The build calls this for each tag, with names from the manifest. */
export function wrap(tagName: string, elementClass: new () => SettingsElement, names: PropNames) {
  const fireMissedEvents = keepMissedEvents(tagName);
  defineElement(tagName, elementClass);

  // @lit/react is shown no properties. It would keep them out of a server's HTML, and set them again at every render,
  // which takes the camera from the visitor.
  const withoutProperties = class {} as typeof elementClass;
  const Listening = createComponent<SettingsElement>({
    react: React,
    tagName,
    elementClass: withoutProperties,
    events: names.events,
  });

  const Wrapped = React.forwardRef<SettingsElement, Props>((props, ref) => {
    const element = React.useRef<SettingsElement>(null);
    const before = React.useRef<Props>({});
    const { rendered, assigned } = sortProps(props, names);
    React.useImperativeHandle(ref, () => element.current!, []);
    React.useLayoutEffect(() => {
      for (const name of Object.keys({ ...before.current, ...assigned }))
        if (assigned[name] !== before.current[name]) Reflect.set(element.current!, name, props[name]);
      before.current = assigned;
      fireMissedEvents(element.current!);
    });
    return React.createElement(Listening, { ...rendered, ref: element });
  });
  return Object.assign(Wrapped, { displayName: tagName });
}
