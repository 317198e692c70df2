const text = document.querySelector('#text');

document.querySelector('form').addEventListener('change', ({ target: { name, value, checked } }) => {
  if (name === 'vintage') text.querySelector('rw-pass').toggleAttribute('disabled', !checked);
  else text.setAttribute(name, value);
});
