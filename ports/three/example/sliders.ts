import type { Orbs, Sky, Water } from 'meniscus-three';
import { GUI } from 'three/addons/libs/lil-gui.module.min.js';

type Tuned = Water | Orbs | Sky;
type Table = Record<string, unknown>;

/** An object whose `value` is a key of a liquid, such as `waves.amplitude`. */
function keyOf(liquid: Tuned, path: string, otherwise: unknown, report: (error: unknown) => void): { value: never } {
  const names = path.split('.');
  return {
    get value() {
      return (names.reduce<unknown>((table, name) => (table as Table)[name], liquid.settings) ?? otherwise) as never;
    },
    set value(value) {
      try {
        liquid.set(names.reduceRight<Table>((inner, name) => ({ [name]: inner }), value));
      } catch (error) {
        report(error);
      }
    },
  };
}

export function sliders(water: Water, orbs: Orbs, sky: Sky, report: (error: unknown) => void): GUI {
  const gui = new GUI({ title: 'Meniscus' });
  const folder = (title: string, liquid: Tuned) => {
    const panel = gui.addFolder(title), key = (path: string, otherwise?: unknown) => keyOf(liquid, path, otherwise, report);
    return {
      slider: (path: string, least: number, most: number, otherwise?: number) =>
        panel.add<{ value: number }, 'value'>(key(path, otherwise), 'value', least, most).name(path),
      choice: (path: string, words: string[]) => panel.add<{ value: string }, 'value'>(key(path, words[0]), 'value', words).name(path),
    };
  };
  const [ofWater, ofOrbs, ofSky] = [folder('Water', water), folder('Orbs', orbs), folder('Daylight', sky)];
  ofWater.choice('style', ['pbr', 'toon', 'watercolor']);
  ofWater.choice('waves.kind', ['gerstner', 'sine', 'spectrum']);
  ofWater.slider('waves.amplitude', 0, 0.6);
  ofWater.slider('waves.steepness', 0, 1);
  ofWater.slider('wind.speed', 0, 12);
  ofWater.slider('ripples.strength', 0, 0.3);
  ofWater.slider('turbidity', 0, 1);
  ofWater.slider('foam.distance', 0, 1);
  ofWater.slider('rain', 0, 1);
  ofOrbs.choice('style', ['clear', 'stylized']);
  if (orbs.settings.kernel === 'skin') ofOrbs.slider('skin.smoothness', 0, 1.25);
  else if (orbs.settings.blend !== undefined) ofOrbs.slider('blend', 0, 2 * orbs.settings.blend);
  ofOrbs.slider('ior', 1, 2);
  ofOrbs.slider('wobble.amplitude', 0, 0.3);
  ofSky.slider('sun.elevation', 2, 90, 42);
  ofSky.slider('sun.azimuth', -180, 180, 125);
  ofSky.slider('clouds', 0, 1);
  return gui;
}
