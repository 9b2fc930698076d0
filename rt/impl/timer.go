package impl

import "time"

// A tree with cooldowns keeps the present, and the moment at which each timer is
// ready, so that a tick costs the same however many timers there are. Only their
// differences matter, so one timer needs no room: that after the last of the list,
// if the tree has one, is ready at the Origin.

// Origin is the moment from which a tree counts its time.
const Origin time.Duration = 0

// Pass moves the present on by dt, which is not negative.
func Pass(now *time.Duration, timers []time.Duration, dt time.Duration) {
	if *now > MaxClock-dt {
		moveOrigin(now, timers, 0)
	}
	*now += dt
}

// StartTimer makes timer i ready after d. A negative d counts as zero.
func StartTimer(now *time.Duration, timers []time.Duration, i int, d time.Duration) {
	if d = max(d, 0); i == len(timers) {
		moveOrigin(now, timers, d)
		return
	}
	if *now > MaxClock-d {
		moveOrigin(now, timers, 0)
	}
	timers[i] = *now + d
}

// TimeLeft returns how long it is until timer i is ready.
func TimeLeft(now time.Duration, timers []time.Duration, i int) time.Duration {
	if i == len(timers) {
		return Until(now, Origin)
	}
	return Until(now, timers[i])
}

// moveOrigin puts the Origin at d after the present.
func moveOrigin(now *time.Duration, timers []time.Duration, d time.Duration) {
	for i, moment := range timers {
		timers[i] = Until(*now, moment) - d
	}
	*now = -d
}
