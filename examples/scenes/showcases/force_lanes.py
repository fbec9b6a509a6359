"""A light puck and a heavy one for each mode, all pushed with the number 6: for a second, or at once."""


from .parts import Entry, cylinder


def force_lanes() -> Entry:
    bodies: list[Entry] = [
        {"name": "ground", "type": "static", "position": [0, -1.2, 0], "shapes": [{"box": [4000, 2, 4000]}]}
    ]
    actions = []
    for lane, mode in enumerate(["force", "acceleration", "impulse", "velocity_change"]):
        name, x = mode.replace("_", " "), 6.6 - 4.4 * lane
        track = [{"box": [3.6, 0.2, 22], "position": [0, -0.1, 9], "friction": 0}]
        track.append({"name": f"{name} buffer", "box": [3.6, 0.8, 0.5], "position": [0, 0.2, 20.25]})
        bodies.append({"name": f"{name} lane", "type": "static", "position": [x, 0, 0], "shapes": track})
        for weight, mass, offset, shape in ("light", 1, 0.95, (0.45, 0.4)), ("heavy", 3, -0.7, (0.65, 0.58)):
            puck = f"{weight} {name}"
            position = [x + offset, shape[1] / 2, 0]
            bodies.append({"name": puck, "position": position, "mass": mass, "shapes": [cylinder(*shape)]})
            actions.append({"body": puck, "from": 45, "to": 105 if lane < 2 else 46, "force": [0, 0, 6], "mode": mode})
    return {"bodies": bodies, "actions": actions}
