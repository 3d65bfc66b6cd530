package player

import (
	"context"
	"log"
	"sync"
	"time"
)

// A task is work that may wait for a disk or for the user, and so is done off the loop. Unless it fails, the
// loop then runs what it returns.
type task func(context.Context) (then func(), _ error)

type tasks struct {
	ctx      context.Context
	cancel   context.CancelFunc
	running  *sync.WaitGroup
	results  chan func()
	finished chan struct{} // wakes the loop
	saving   *sync.Mutex

	queue   []func() task // the first is running
	started time.Time
}

func newTasks(ctx context.Context) tasks {
	t := tasks{running: new(sync.WaitGroup), saving: new(sync.Mutex), results: make(chan func(), 64)}
	t.ctx, t.cancel = context.WithCancel(ctx)
	t.finished = make(chan struct{}, 1)
	return t
}

// spawn starts a task. Its error goes to the screen and to the log.
func (p *player) spawn(work task) { p.spawnThen(work, func() {}) }

func (p *player) spawnThen(work task, always func()) {
	p.running.Go(func() {
		then, err := work(p.ctx)
		if err != nil && p.ctx.Err() == nil {
			log.Print(err)
			then = func() { p.complain(err) }
		}
		select {
		case p.results <- func() { then(); always() }:
		case <-p.ctx.Done():
		}
		select {
		case p.finished <- struct{}{}:
		default:
		}
	})
}

// enqueue has prepare make a task once the earlier ones are done with, so that each starts from what they left.
func (p *player) enqueue(prepare func() task) {
	if p.queue = append(p.queue, prepare); len(p.queue) == 1 {
		p.started = p.now
		p.startNext()
	}
}

func (p *player) startNext() {
	if len(p.queue) > 0 {
		p.spawnThen(p.queue[0](), func() {
			p.queue = p.queue[1:]
			p.startNext()
		})
	}
}

func (p *player) loading() bool { return len(p.queue) > 0 }

func (p *player) takeResults() {
	for len(p.results) > 0 && p.ctx.Err() == nil {
		(<-p.results)()
		p.stirred = p.now
	}
}

// finishTasks gives a screenshot time to be saved and an export to clear up, but does not wait for a dead disk.
func (p *player) finishTasks() {
	p.cancel()
	done := make(chan struct{})
	go func() {
		p.running.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(5 * time.Second):
	}
}
