package timeout

import (
	"errors"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestASlowReadGoesOnAndADeadOneIsGivenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, err := Watch(t.Context(), "slow/a", func(progress func()) (any, error) {
			for range 10 {
				time.Sleep(Limit - 1)
				progress()
			}
			return nil, nil
		})
		testkit.Must(t, err)

		mended, started, began := make(chan struct{}), 0, time.Now()
		for _, path := range []string{"dead/a", "dead/a", "dead/b", "dead/c", "dead/d", "dead/e"} {
			_, err := Watch(t.Context(), path, func(func()) (any, error) { return <-mended, nil })
			if !errors.Is(err, syscall.ETIMEDOUT) {
				t.Errorf("%s: %v", path, err)
			}
			lock.Lock()
			started = len(running)
			lock.Unlock()
		}
		if waited := time.Since(began); started != mostInFolder || waited != mostInFolder*Limit {
			t.Errorf("%d reads were left behind, after %v", started, waited)
		}
		close(mended)
		synctest.Wait()
		_, err = Watch(t.Context(), "dead/a", func(func()) (any, error) { panic("index out of range") })
		testkit.WantError(t, err, "dead/a: index out of range")
	})
}
