package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
)

// queues are the sends that wait in a tree. They are one field, which a Reset
// clears at once and a restart keeps. Each queue is an array with its head first
// and zeros after its end, so that equal queues are equal values.
type queues struct {
	flow.Code
	typeName string
	fields   []member
	of       map[*ir.Event]*queue
	events   []*queue // those whose sends get a round each
	messages []*queue

	order            flow.Code // for each waiting send, 1 plus the index of its queue in events
	waiting, deliver flow.Code // how many sends wait in events, and the method that delivers the first
}

// queue holds the sends of one event or message.
type queue struct {
	*ir.Event
	dataType, dataField string   // a send's struct, and the tree's field for the last one; unset without data
	dataNames           []string // the fields of that struct

	sends, waiting flow.Code
	due            flow.Code // how many of a message's sends were waiting when the tick began, and still are
	take           flow.Code // the method that takes the head
}

func (t *tree) planQueues() {
	list := t.Queues()
	if len(list) == 0 {
		return
	}
	all := &t.queues
	t.queuesField = t.members.New("queues")
	*all = queues{Code: self.Dot(t.queuesField), typeName: t.global("Queues"), of: map[*ir.Event]*queue{}}
	var names flow.Names
	field := func(name string, typ flow.Code, align int, comment string) flow.Code {
		all.fields = append(all.fields, member{names.New(name), typ, align, comment})
		return all.Dot(all.fields[len(all.fields)-1].name)
	}
	var waiting []flow.Code
	for _, e := range list {
		q, name, count := &queue{Event: e}, t.eventNames[e], unsigned(e.Queue)
		if all.of[e] = q; len(e.Data) > 0 {
			q.dataType, q.dataField = t.global(ir.GoName(e.Name)), t.members.New(name)
			q.sends = field(name, arrayOf(e.Queue, flow.ID(q.dataType)), 8, "")
			t.placeData(q)
		}
		q.waiting = field(name+"Waiting", count.goType(), count.size(), "")
		t.private[e.Waiting] = q.waiting
		if q.take = t.takeMethod(q); e.Message {
			q.due = field(name+"Due", count.goType(), count.size(), "those that this tick may take")
			all.messages = append(all.messages, q)
		} else {
			all.events, waiting = append(all.events, q), append(waiting, intType.Call(q.waiting))
		}
	}
	if len(all.events) == 1 {
		all.waiting, all.deliver = waiting[0], all.events[0].take
	} else if len(all.events) > 1 {
		number := unsigned(len(all.events))
		all.order = field("arrivals", arrayOf(len(t.Order), number.goType()), number.size(), "which event each waiting send belongs to, from 1")
		for i, v := range t.Order {
			t.private[v] = all.order.Index(flow.Int(i))
		}
		t.planOrder(waiting)
	}
}

func arrayOf(length int, element flow.Code) flow.Code {
	return flow.Type(jen.Index(jen.Lit(length)).Add(element.Jen()), "")
}

// placeData says where the vars are that hold the data of a queue.
func (t *tree) placeData(q *queue) {
	var names flow.Names
	for i, p := range q.Params {
		name := names.New(ir.UnexportedGoName(p.Name))
		q.dataNames = append(q.dataNames, name)
		t.private[q.Data[i]] = self.Dot(q.dataField).Dot(name)
		for at, vars := range q.Slots {
			t.private[vars[i]] = q.sends.Index(flow.Int(at)).Dot(name)
		}
	}
}

// takeMethod returns the method that takes the head of a queue. That makes an
// event true for the round, and a message false.
func (t *tree) takeMethod(q *queue) flow.Code {
	what := "takes the first send of " + printable(q.Name) + " out of its queue."
	return t.helper(t.members.New("take"+ir.GoName(q.Name)), what, nil, nil, func(w *walker) {
		if len(q.Data) > 0 {
			w.Assign(self.Dot(q.dataField), implName("Shift").Call(q.sends.SliceTo(q.waiting)))
		}
		if w.Do(q.waiting.Step("-", one)); q.Message {
			w.Do(q.due.Step("-", one))
		}
		w.Do(t.heardFlags[q.Event].assign(flow.Bool(!q.Message)))
		w.Return(flow.Code{})
	})
}

// planOrder makes the methods of a tree with several queued events.
func (t *tree) planOrder(counts []flow.Code) {
	all, sum := &t.queues, counts[0]
	for _, count := range counts[1:] {
		sum = sum.Op("+", count)
	}
	all.waiting = t.helper(t.members.New("waiting"), "returns how many sends of events wait.", nil, intType.Jen(), func(w *walker) { w.Return(sum) }).Call()
	all.deliver = t.helper(t.members.New("deliver"), "takes the send that has waited longest.", nil, nil, func(w *walker) {
		done := w.returning(flow.Code{})
		var cases []flow.Case
		for i, q := range all.events {
			cases = append(cases, flow.When(w.Fill(w.Place(flow.Hot, t.eventNames[q.Event]), func() {
				w.Do(q.take.Call())
				w.Goto(done)
			}), flow.Int(i+1)))
		}
		w.Switch(implName("Shift").Call(all.order.SliceTo(all.waiting)), cases...)
		w.Goto(done)
	})
}

// queueMembers returns the tree's fields for its queues.
func (t *tree) queueMembers() (list []member) {
	for _, q := range slices.Concat(t.queues.events, t.queues.messages) {
		if len(q.Data) > 0 {
			list = append(list, member{q.dataField, flow.ID(q.dataType), 8, "the send that was last taken"})
		}
	}
	if t.queuesField != "" {
		list = append(list, member{t.queuesField, flow.ID(t.queues.typeName), slices.MinFunc(t.queues.fields, byAlignment).align, "the sends that wait"})
	}
	return list
}

func (t *tree) queueTypes() {
	t.declareStruct(t.queues.typeName, t.queues.fields)
	for _, q := range slices.Concat(t.queues.events, t.queues.messages) {
		var fields []member
		for i, p := range q.Params {
			fields = append(fields, member{q.dataNames[i], t.typeOf(p.Type), alignment(p.Type), ""})
		}
		t.declareStruct(q.dataType, fields)
	}
}

// offered returns a message's datum on offer, or else the one that was last taken.
func (t *tree) offered(e *ir.Expr) flow.Code {
	q, i, isOffered := t.queues.of[e.Event], slices.Index(e.Event.Data, e.Var), t.sentEvent(e.Event)
	switch heard := t.event(e.Event); {
	case t.rereading || heard.Is(no):
		return t.variable(e.Var)
	case t.opener == e.Event && heard.Is(isOffered):
		return t.variable(q.Slots[0][i])
	}
	return implName("If").Call(isOffered, address(q.sends.Index(zero)), address(self.Dot(q.dataField))).Dot(q.dataNames[i])
}

// send declares the method that sends an event.
func (t *tree) send(e *ir.Event) {
	q, sig := t.queues.of[e], flow.Signature{Name: "Send" + ir.GoName(e.Name), Params: t.dataParams(e.Params)}
	what := "makes the event " + printable(e.Name) + " true in the next tick."
	var accepted flow.Code
	if e.Queue > 0 {
		what, sig.Result, accepted = "queues the event "+printable(e.Name)+" for a round of the next tick.", boolType.Jen(), yes
		if e.Message {
			what = "queues the message " + printable(e.Name) + " until a node acts on it."
		}
		what += " It returns false, and changes nothing, if the queue is full."
	}
	sig.Doc = doc(sig.Name+" "+what, e.Doc)
	t.routine(sig, "", func(w *walker) {
		w.If(flow.And(reloading, probe.Dot("Reloaded").Call()), func() {
			data := each(sig.Params, func(p flow.Param) flow.Code { return flow.ID(p.Name) })
			if send := probe.Dot("Send").Call(append([]flow.Code{flow.String(e.Name)}, data...)...); e.Queue > 0 {
				w.Return(send)
			} else {
				w.Do(send)
				w.Return(accepted)
			}
		})
		switch {
		case t.heardFlags[e] == nil:
			w.Comment("This tree does not read the event.")
		case q == nil:
			w.Do(t.sentFlags[e].assign(yes))
		default:
			w.push(q, sig.Params)
		}
		w.Return(accepted)
	})
}

func (w *walker) push(q *queue, params []flow.Param) {
	w.If(q.waiting.Op("==", flow.Int(q.Queue)), func() { w.Return(no) })
	if !q.Message && len(w.Order) > 0 {
		w.Assign(w.queues.order.Index(w.queues.waiting), flow.Int(slices.Index(w.queues.events, q)+1))
	}
	var data []flow.Field
	for i, p := range params {
		data = append(data, keyed(q.dataNames[i], flow.ID(p.Name)))
	}
	if len(data) > 0 {
		w.Assign(q.sends.Index(q.waiting), flow.ID(q.dataType).Literal(data...))
	}
	w.Do(q.waiting.Increment())
}

// dataParams returns the parameters through which a method takes a send's or an answer's data.
func (t *tree) dataParams(params []ir.Param) []flow.Param {
	var names flow.Names
	names.Reserve("t", "ticket", "result", "rt", "probe", "true", "false")
	for _, q := range t.queues.of {
		names.Reserve(q.dataType)
	}
	return each(params, func(p ir.Param) flow.Param {
		return flow.Param{Name: names.New(ir.UnexportedGoName(p.Name)), Type: t.typeOf(p.Type).Jen()}
	})
}
