// Racing simulates a driver who weighs overtaking against a pit stop, and for
// whom getting back on the track outranks both. The behavior is in driver.bt.
package main

import (
	"os"

	"github.com/btgen/btgen/rt"
)

const (
	finishLine = 1100 // metres
	rivalStart = 60   // metres
	rivalSpeed = 35   // metres a second
)

// hazards are where the car leaves the track, and how many tries it needs to return.
var hazards = []struct {
	at, tries int
	name      string
}{
	{450, 2, "grass"},
	{1000, 9, "gravel"},
}

func main() {
	driver := NewDriverTree(0)
	play(&driver, &Car{log: os.Stdout})
}

// play runs the race in simulated time, so it ends at once.
func play(driver *DriverTree, car *Car) {
	dt := rt.Step(10)
	for ahead := hazards; car.distance < finishLine; car.now += dt {
		car.rival = rivalStart + travelled(rivalSpeed, car.now)
		if len(ahead) > 0 && car.distance >= ahead[0].at {
			car.say("slides onto the ", ahead[0].name)
			car.stuck, ahead = ahead[0].tries, ahead[1:]
		}
		driver.Tick(car, dt)
	}
	car.say("crosses the finish line", "")
	driver.Stop(car, rt.Interrupted)
}
