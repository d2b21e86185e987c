; Installs Touyou for one user, with no administrator. The data folder is elsewhere, and nothing here deletes from it.
; build.py defines VERSION, PROGRAM, RUNTIME, ICON, INSTALLER and COMPRESSOR.

Target amd64-unicode
SetCompressor ${COMPRESSOR}
RequestExecutionLevel user
ManifestDPIAware true

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Touyou"
!define EXE "$INSTDIR\Touyou.exe"
!define SHORTCUT "头游.lnk"

Name "$(Touyou)"
BrandingText "$(Touyou) ${VERSION}"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\Touyou"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${EXE}"
!define MUI_FINISHPAGE_TEXT "$(Installed)"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(DataStays)"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; Windows' own language chooses between these.
!insertmacro MUI_LANGUAGE SimpChinese
!insertmacro MUI_LANGUAGE English

Var DataFolder

!macro Text name chinese english
    LangString ${name} ${LANG_SIMPCHINESE} "${chinese}"
    LangString ${name} ${LANG_ENGLISH} "${english}"
!macroend
!insertmacro Text Touyou "头游" "Touyou"
!insertmacro Text TooOld "头游需要 Windows 10 或更新的系统。" "Touyou needs Windows 10 or later."
!insertmacro Text Installed "以后双击桌面上的“头游”即可启动。" "From now on, double-click 头游 on the desktop to start it."
!insertmacro Text MayStop "头游正在运行。继续会先备份并停止它，赛场里的手机将暂时无法访问。" \
    "Touyou is running. Going on backs up and stops it, and the hall's phones will not reach it."
!insertmacro Text StillRunning "头游还没有停止。请关闭它的窗口，再点“重试”。" \
    "Touyou has not stopped. Close its window, then press Retry."
!insertmacro Text BackingUp "正在备份已有的数据……" "Backing up the data that is here..."
!insertmacro Text NoBackup "未能备份已有的数据，数据本身没有改动。启动头游之前，请先把这个文件夹复制一份：$\n$DataFolder" \
    "The data could not be backed up, and is unchanged. Copy this folder before you start Touyou:$\n$DataFolder"
!insertmacro Text DataStays "卸载不会删除比赛数据和备份，重新安装后可以接着用。它们保存在：$\n$DataFolder" \
    "Your events and backups stay, and a new installation uses them. They are in:$\n$DataFolder"

; As in tournament/startup/data.py.
!macro FindDataFolder
    ReadEnvStr $DataFolder TOUYOU_DATA
    ${If} $DataFolder == ""
        StrCpy $DataFolder "$LOCALAPPDATA\touyou"
    ${EndIf}
!macroend

; Whole, as a module or a migration left from another version would still be loaded.
!macro RemoveProgram
    ; Windows lets nobody write to a program while it runs.
    ClearErrors
    ${If} ${FileExists} "${EXE}"
        FileOpen $0 "${EXE}" a
        ${If} ${Errors}
            ${IfCmd} MessageBox MB_OKCANCEL|MB_ICONEXCLAMATION "$(MayStop)" /SD IDOK IDCANCEL ${||} Abort ${|}
            ExecWait '"${EXE}" -m tournament.desktop close'
            Sleep 2000 ; Its last process ends a moment after it lets go of the data folder.
        ${Else}
            FileClose $0
        ${EndIf}
    ${EndIf}
    ${Do}
        Delete "${EXE}"
        ${IfNotThen} ${FileExists} "${EXE}" ${|} ${Break} ${|}
        ${IfCmd} MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillRunning)" /SD IDCANCEL IDCANCEL ${||} Abort ${|}
    ${Loop}
    RMDir /r "$INSTDIR\${RUNTIME}"
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
        MessageBox MB_ICONSTOP "$(TooOld)" /SD IDOK
        Abort
    ${EndIf}
    !insertmacro FindDataFolder
FunctionEnd

Section
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "${PROGRAM}/*"
    WriteUninstaller "$INSTDIR\Uninstall.exe"
    CreateShortcut "$DESKTOP\${SHORTCUT}" "${EXE}" "" "${EXE}" 0
    CreateShortcut "$SMPROGRAMS\${SHORTCUT}" "${EXE}" "" "${EXE}" 0

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "头游 Touyou"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${EXE}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\Uninstall.exe"'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1

    ; By the new program, before it has changed anything: the old one may be broken, or uninstalled long ago.
    DetailPrint "$(BackingUp)"
    ClearErrors
    ExecWait '"${EXE}" -m tournament.desktop back-up' $0
    ${If} ${Errors}
    ${OrIf} $0 != 0
        MessageBox MB_ICONEXCLAMATION "$(NoBackup)" /SD IDOK
        SetErrorLevel 3
    ${EndIf}
SectionEnd

Function un.onInit
    !insertmacro FindDataFolder
FunctionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\使用说明 Read me.txt"
    Delete "$INSTDIR\Uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$DESKTOP\${SHORTCUT}"
    Delete "$SMPROGRAMS\${SHORTCUT}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    MessageBox MB_ICONINFORMATION "$(DataStays)" /SD IDOK
SectionEnd
