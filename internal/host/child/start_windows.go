package child

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// find looks beside fxdemo.exe, in the program's own folder there as its zip unpacks, and on the PATH. Unlike
// exec.LookPath, it takes nothing from the working folder, and no batch file, which would run its arguments.
func find(program string) (string, error) {
	var folders []string
	if self, err := os.Executable(); err == nil {
		home := filepath.Dir(self)
		folders = append(folders, home)
		entries, _ := os.ReadDir(home)
		for _, entry := range slices.Backward(entries) { // the later version first
			if strings.HasPrefix(strings.ToLower(entry.Name()), suiteOf(program)) {
				own := filepath.Join(home, entry.Name())
				folders = append(folders, own, filepath.Join(own, "bin"), filepath.Join(own, "Library", "bin"))
			}
		}
	}
	for _, folder := range append(folders, filepath.SplitList(os.Getenv("PATH"))...) {
		path := filepath.Join(folder, program+".exe")
		if info, err := os.Stat(path); err != nil || info.IsDir() || !filepath.IsAbs(path) {
			continue
		}
		if target, err := filepath.EvalSymlinks(path); err == nil { // through winget's link it would not find its DLLs
			path = target
		}
		return path, nil
	}
	return "", fs.ErrNotExist
}

// A group is a job object. It holds a child and that child's own, such as the real program behind a package
// manager's shim, and the system ends them when fxdemo ends in any way.
type group struct {
	lock sync.Mutex
	job  windows.Handle
}

var resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

func (g *group) start(cmd *exec.Cmd, confined bool) (err error) {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	// With a hidden console of its own, it also misses the terminal's Ctrl+C.
	flags := uint32(windows.CREATE_NO_WINDOW | windows.CREATE_SUSPENDED)
	if confined {
		flags |= windows.BELOW_NORMAL_PRIORITY_CLASS // it gives way to the drawing
		limits.BasicLimitInformation.LimitFlags |= windows.JOB_OBJECT_LIMIT_PROCESS_MEMORY
		limits.ProcessMemoryLimit = maxMemory
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: flags}
	cmd.Cancel = func() error {
		g.lock.Lock()
		defer g.lock.Unlock()
		return windows.TerminateJobObject(g.job, uint32(windows.STATUS_CONTROL_C_EXIT))
	}
	g.lock.Lock()
	if g.job, err = windows.CreateJobObject(nil, nil); err == nil {
		_, err = windows.SetInformationJobObject(g.job, windows.JobObjectExtendedLimitInformation,
			uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	}
	if err == nil {
		err = cmd.Start()
	}
	if err == nil {
		err = g.admit(cmd.Process)
	}
	g.lock.Unlock()
	if err != nil && cmd.Process != nil {
		_, _ = cmd.Process.Kill(), cmd.Wait()
	}
	return err
}

// admit lets a process run once it is in the job, so that nothing it starts is outside.
func (g *group) admit(process *os.Process) (err error) {
	gone := process.WithHandle(func(handle uintptr) {
		if err = windows.AssignProcessToJobObject(g.job, windows.Handle(handle)); err == nil {
			if status, _, _ := resumeProcess.Call(handle); status != 0 {
				err = windows.NTStatus(status)
			}
		}
	})
	return errors.Join(gone, err)
}

func (g *group) close() {
	g.lock.Lock()
	defer g.lock.Unlock()
	_, g.job = windows.CloseHandle(g.job), 0
}

// crashed tells the system's statuses from a program's own, among which are ffmpeg's negative ones.
func crashed(exit *exec.ExitError) bool { return uint32(exit.ExitCode())>>16 == 0xC000 }

// Pipe is os.Pipe with room for more than its 4 kB, so that a frame takes fewer turns to pass.
func Pipe() (r, w *os.File, err error) {
	var read, write windows.Handle
	if err := windows.CreatePipe(&read, &write, nil, pipeSize); err != nil {
		return nil, nil, os.NewSyscallError("pipe", err)
	}
	return os.NewFile(uintptr(read), "|0"), os.NewFile(uintptr(write), "|1"), nil
}

// Ticks returns how much processor time the program has used, in some unit, or -1 if that is not known.
func (p *Process) Ticks() int64 {
	var used struct { // JOBOBJECT_BASIC_ACCOUNTING_INFORMATION
		user, kernel int64
		_            [32]byte
	}
	p.group.lock.Lock()
	defer p.group.lock.Unlock()
	if p.group.job == 0 || windows.QueryInformationJobObject(p.group.job, windows.JobObjectBasicAccountingInformation,
		uintptr(unsafe.Pointer(&used)), uint32(unsafe.Sizeof(used)), nil) != nil || used.user+used.kernel == 0 {
		return -1 // Wine counts nothing
	}
	return used.user + used.kernel
}
