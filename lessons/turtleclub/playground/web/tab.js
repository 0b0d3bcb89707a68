// What belongs to one tab, and lasts from one page to the next. Its storage may be refused.

/** Return a function that stores its argument, if it is given one, and returns what is stored. */
const slot = (key) => (value) => {
  try {
    if (value !== undefined) sessionStorage.setItem(key, JSON.stringify(value));
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null;
  }
};

/** Who is here. Without it, each page asks anew. */
export const sitting = slot("turtleclub-sitting");

/** What the playground looked like when the pupil left for the lesson. */
export const bookmark = slot("turtleclub-bookmark");

export const muted = slot("turtleclub-muted");
