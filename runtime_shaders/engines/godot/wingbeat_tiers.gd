@tool
extends RefCounted
## The functions of wingbeat_tiers.gdshaderinc, for the code that issues the draws.

const MOST_COPIES := 7


static func moving_shutter(shutter: float, overrun: float) -> float:
	return maxf(shutter - 2.0 * maxf(overrun, 0.0), 0.0)


static func pixels_per_metre(zoom: float, distance: float) -> float:
	return zoom / maxf(distance, 0.001)


## The copies in x, and the blur's weight in y.
static func choose(shutter: float, scale: float, speed: float, sweep: float, handover: float) -> Vector2:
	var travel := scale * minf(speed * shutter, sweep)
	var blur := smoothstep(0.5 * handover, handover, shutter) * smoothstep(1.0, 3.0, travel)
	return Vector2(0.0 if blur >= 1.0 else floorf(minf(1.0 + travel, MOST_COPIES)), blur)


## How far one copy is ahead of the picture's time.
static func lead(shutter: float, cycle: float, copy: int, copies: int) -> float:
	return minf(shutter, cycle) * ((copy + 0.5) / copies - 0.5)
