package inbox

import "golang.org/x/sys/windows"

func freeSpace(folder string) (int64, error) {
	var free uint64
	err := windows.GetDiskFreeSpaceEx(windows.StringToUTF16Ptr(folder), &free, nil, nil)
	return int64(free), err
}
