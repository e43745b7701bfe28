@tool
extends RefCounted
## Where a player is in one clip.

const LOOP := 0
const ONCE := 1
const PING_PONG := 2

var clip := 0
var mode := LOOP
## Seconds of clip time a second.
var speed := 1.0
## In clips. It runs on past the end of a clip that plays once.
var progress := 0.0


## From 0 to 1, as wb_play() has it.
func within_clip() -> float:
	if mode == ONCE:
		return clampf(progress, 0.0, 1.0)
	return fposmod(progress, 1.0) if mode == LOOP else pingpong(progress, 1.0)


## In clips, how far beyond either end it has run.
func overrun() -> float:
	return absf(progress - 0.5) - 0.5 if mode == ONCE else 0.0


## Whether moving on by `step` clips reaches an end.
func ends_within(step: float) -> bool:
	if mode == ONCE:
		return progress < 1.0 and progress + step >= 1.0 if step > 0.0 else progress > 0.0 and progress + step <= 0.0
	return floorf(progress * signf(step)) != floorf((progress + step) * signf(step))


## The shaders' `vat_play`, `lead` clips ahead.
func numbers(lead: float) -> Vector4:
	return Vector4(clip, progress + lead, speed, mode)
