"""A ship whose deck is open to space, so cargo that goes over the rail leaves its frame and drifts."""


from .parts import ALONG_Z, Entry, Vector, cylinder, mirrored, pyramid


def freighter() -> Entry:
    bow = [[6, -1.4, 10], [6, 1.2, 10], [1.4, -0.7, 20], [1.4, -0.1, 20], [4, 1.2, 14.5], [3.6, -2.4, 10]]
    bridge = [[2.6, 1.2, 10.4], [2.1, 3.1, 10.8], [1.7, 2.9, 12.6], [2, 1.2, 14.5]]
    shapes: list[Entry] = [
        {"name": "deck", "box": [12, 1, 20], "position": [0, -0.5, 0]},
        {"name": "belly", "hull": mirrored([[x, y, z] for x, y in ((6, -1), (3.6, -2.4)) for z in (-10, 10)])},
        {"name": "bow", "hull": mirrored(bow)},
        {"name": "bridge", "hull": mirrored(bridge)},
        {"name": "stern", "box": [12, 3.2, 1.6], "position": [0, -0.4, -10.8]},
    ]
    for name, side in ("port", 1), ("starboard", -1):
        wing = [[6, -0.9, 5], [6, -0.1, 4], [6, -0.9, -10], [6, -0.1, -10], [13.5, -0.9, -8], [13.5, -0.7, -12]]
        fin = [[8.1, 1, -7], [8.5, 1, -7], [8.1, 1, -11.5], [8.5, 1, -11.5], [9.6, 4.4, -11.4], [9.6, 4.4, -13]]
        shapes += [
            {"name": f"{name} rail", "box": [0.4, 1.2, 20], "position": [side * 5.8, 0.6, 0]},
            {"name": f"{name} wing", "hull": [[side * x, y, z] for x, y, z in wing]},
            {"name": f"{name} fin", "hull": [[side * x, y, z] for x, y, z in fin]},
            {"name": f"{name} engine", **cylinder(1.5, 8), "position": [side * 8, 0, -8], "rotation": ALONG_Z},
        ]
    ship = {"name": "ship", "mass": 2e5, "center_of_mass": [0, 0, 0], "velocity": [0, 0, 200], "shapes": shapes}
    ship |= {"angular_drag": 0, "gyroscopic": False}
    ship["frame"] = {"size": [12, 9, 20], "center": [0, 3.5, 0], "gravity": [0, -9.81, 0], "inertia": {"scale": 1}}

    cargo: list[tuple[str, Vector, float, Entry]] = []
    for row, across in pyramid(4):
        for z in (6.5, 7.7):
            position = [2.5 + 1.14 * across, 0.55 + 1.1 * row, z]
            cargo.append(("crate", position, 50, {"box": [1.1, 1.1, 1.1], "friction": 0.3}))
    for place in range(6):
        position = [-4.4 + 1.1 * (place % 3), 0.6, 7.8 - 1.1 * (place // 3)]
        cargo.append(("drum", position, 70, {**cylinder(0.45, 1.2), "friction": 0.25}))
        position = [-4 + 1.5 * place, 0.5, 3.5]
        cargo.append(("ball", position, 15, {"sphere": 0.5, "restitution": 0.5, "rolling_resistance": 0.01}))
    for place in range(3):
        cargo.append(("ice", [-1.6 + 1.6 * place, 0.45, 1], 90, {"box": [0.9, 0.9, 0.9], "friction": 0.01}))
    for x, y, z in (-4.2, 0.9, -1.5), (4.2, 0.9, -3.5), (4.2, 2.7, -3.5):
        cargo.append(("container", [x, y, z], 600, {"box": [1.9, 1.8, 4.2], "friction": 0.7}))
    bodies = [
        {"name": f"{kind} {number}", "in": "ship", "position": position, "mass": mass, "shapes": [shape]}
        for number, (kind, position, mass, shape) in enumerate(cargo, 1)
    ]

    # Each turn is undone by its opposite, so the ship ends without spin.
    burns: list[tuple[float, float, str, Vector]] = [
        (0.7, 3.2, "relative_force", [0, 0, 6.5]),
        (3.5, 4.5, "relative_torque", [0, 0.35, 0]),
        (4, 6, "relative_force", [6, 0, 0]),
        (6, 7, "relative_torque", [0, -0.35, 0]),
        (7.5, 10, "relative_force", [0, 0, -7]),
        (10.5, 11.5, "relative_torque", [0, -0.35, 0]),
        (11, 13, "relative_force", [-6, 0, 0]),
        (13, 14, "relative_torque", [0, 0.35, 0]),
        (14.5, 17, "relative_force", [0, 0, 13]),
    ]
    actions = [
        {"body": "ship", "from": round(60 * start), "to": round(60 * end), key: push, "mode": "acceleration"}
        for start, end, key, push in burns
    ]
    return {"gravity": [0, 0, 0], "bodies": [ship, *bodies], "actions": actions}
