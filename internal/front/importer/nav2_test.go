package importer_test

import (
	"strings"
	"testing"

	"github.com/btgen/btgen/parse"
)

func TestWhichNodesAreNav2s(t *testing.T) {
	const robin, rate = "<RoundRobin><A/><B/></RoundRobin>", "<RateController hz='2'><A/></RateController>"
	rateModel := func(port string) string {
		return "<Decorator ID='RateController'><input_port " + port + "/></Decorator>"
	}
	for _, c := range [][2]string{
		{v4(robin), "round_robin(wrap_around: false)"},
		{v3(robin), "round_robin(wrap_around: true)"},
		{modeled(robin, "<Control ID='RoundRobin'/>"), "round_robin(wrap_around: true)"},
		{modeled(rate, rateModel("name='hz' type='double' default='10.0'")), "{ rate_controller(hz: 2.0)"},
		{modeled(rate, rateModel("name='hz' type='int'")), "decorator rate_controller(hz int)"},
		{modeled(rate, rateModel("name='hz' default='1'")), "decorator rate_controller("},
		{modeled(rate, rateModel("name='burst'")), "decorator rate_controller("},
		{modeled(rate, "<Control ID='RateController'/>"), "composite rate_controller("},
		{v4("<RecoveryNode><A/><B/><C/></RecoveryNode>"), "composite recovery_node()"},
		{v4("<Sequence>" + robin + "<RoundRobin by='2'><A/><B/></RoundRobin></Sequence>"), "composite RoundRobin(by int)"},
		{v4("<DistanceController global_frame='map'><A/></DistanceController>"), `robot_x: robot_x("map")`},
		{v4("<GoalUpdatedController goal='{to}'><A/></GoalUpdatedController>"), "goal_id: goal_id(to)"},
		{v4("<PipelineSequence><GoalUpdated/><A/></PipelineSequence>"), "action goal_updated() no_cancel action a() tree"},
		{modeled("<Sequence><Ask word='{r}'/><RateController hz='{r}'><A/></RateController>"+rate+"</Sequence>",
			"<Action ID='Ask'><output_port name='word' type='std::string'/></Action>"), "(hz: parse_number(r)) { a } rate_controller(hz: 2.0)"},
		{v4("<GoalUpdated/>"), "action goal_updated() tree"},
	} {
		file, list := importText([]byte(c[0]))
		if file == nil {
			t.Fatal(list)
		}
		if text := strings.Join(strings.Fields(string(parse.Format(file))), " "); !strings.Contains(text, c[1]) || reread(t, file).HasErrors() {
			t.Errorf("%s\ngives %s\nwant a valid graph with %s", c[0], text, c[1])
		}
	}
}
