"""Run a turtle script, and keep writing down what its window shows.

Usage: spy.py SCRIPT NOTES
"""

import json
import os
import runpy
import sys
import turtle
from itertools import count

script, notes = sys.argv[1:]
counter = count()
done = turtle.done


def note():
    canvas = turtle.getcanvas()._canvas
    root = canvas.winfo_toplevel()
    seen = {"count": next(counter), "texts": [], "shapes": [], "title": root.title()}
    for item in canvas.find_all():
        if canvas.type(item) == "text" and canvas.itemcget(item, "text"):
            seen["texts"].append((canvas.itemcget(item, "text"), canvas.bbox(item)))
        elif canvas.type(item) in ("polygon", "line") and canvas.itemcget(item, "fill"):
            seen["shapes"].append((canvas.itemcget(item, "fill"), canvas.coords(item)))
    left, top = canvas.winfo_rootx(), canvas.winfo_rooty()
    seen["origin"] = left - canvas.canvasx(0), top - canvas.canvasy(0)
    seen["size"] = root.winfo_width(), root.winfo_height()
    seen["resizable"] = root.resizable()
    with open(notes + ".new", "w") as file:
        json.dump(seen, file)
    os.replace(notes + ".new", notes)
    root.after(25, note)


def watched():
    turtle.ontimer(note, 25)
    done()


turtle.done = watched
runpy.run_path(script, run_name="__main__")
