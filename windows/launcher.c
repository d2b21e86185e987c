/* Touyou.exe: the bundled Python with no console, under Touyou's own name and icon.
 *
 * Python runs inside this process, so that the taskbar and the firewall's question name Touyou. Started with no option,
 * it opens the window. Options go to Python, which is how Touyou starts its other processes (sys.executable).
 * build.py defines RUNTIME and PYTHON_DLL.
 */
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

#define LONGEST_PATH 32768

typedef int (*PythonMain)(int, wchar_t **);

static PythonMain load_python(void) {
    static wchar_t path[LONGEST_PATH + MAX_PATH];
    if (!GetModuleFileNameW(NULL, path, LONGEST_PATH)) return NULL;
    wcscpy(wcsrchr(path, L'\\') + 1, RUNTIME);
    AddDllDirectory(path); /* The packages' extensions need the libraries there too. */
    wcscat(path, L"\\" PYTHON_DLL);
    HMODULE python = LoadLibraryExW(path, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    return python ? (PythonMain)(void *)GetProcAddress(python, "Py_Main") : NULL;
}

int WINAPI wWinMain(HINSTANCE instance, HINSTANCE previous, PWSTR command, int show) {
    BOOL has_options = __argc > 1 && __wargv[1][0] == L'-';
    PythonMain python = load_python();
    if (!python) {
        if (!has_options)
            MessageBoxW(NULL,
                L"头游的文件不完整。如果是在压缩包里打开的，请先把整个文件夹解压出来；否则请重新安装或重新复制。"
                L"比赛数据不受影响。头游需要 Windows 10 或更新的系统。\n\n"
                L"Some of Touyou's files are missing. If this is inside a ZIP file, extract the whole folder first. "
                L"Otherwise install or copy it again; your data is not affected. Touyou needs Windows 10 or later.",
                L"头游", MB_ICONERROR);
        return 1;
    }
    wchar_t *window[] = {__wargv[0], L"-m", L"tournament.desktop"};
    return has_options ? python(__argc, __wargv) : python(ARRAYSIZE(window), window);
}
