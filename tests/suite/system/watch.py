"""Keeps workbooks open in LibreOffice, with their links allowed.

Each line of standard input names a workbook. The answer is one line: the 64 cells of its board
as they are shown now, with a dot for an empty one.
"""
import os
import subprocess
import sys
import time

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.document.UpdateDocMode import FULL_UPDATE

ADDRESS = f"pipe,name=boardedit{os.getpid()};urp;"


def url(path):
    return uno.systemPathToFileUrl(os.path.abspath(path))


def connect():
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    for _ in range(600):
        try:
            context = resolver.resolve(f"uno:{ADDRESS}StarOffice.ComponentContext")
            return context.ServiceManager.createInstance("com.sun.star.frame.Desktop")
        except NoConnectException:
            time.sleep(0.1)
    sys.exit("LibreOffice did not start")


# With macro security at its lowest, LibreOffice does not wait for "Allow updating".
os.makedirs("profile/user")
with open("profile/user/registrymodifications.xcu", "w") as settings:
    settings.write("""<oor:items xmlns:oor="http://openoffice.org/2001/registry">
      <item oor:path="/org.openoffice.Office.Common/Security/Scripting">
        <prop oor:name="MacroSecurityLevel"><value>0</value></prop></item></oor:items>""")
office = subprocess.Popen(
    ["soffice", f"-env:UserInstallation={url('profile')}", "--headless", f"--accept={ADDRESS}"],
    stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
desktop = connect()
opened = {}
try:
    for line in sys.stdin:
        name = line.rstrip("\n")
        if name not in opened:
            update = PropertyValue(Name="UpdateDocMode", Value=FULL_UPDATE)
            opened[name] = desktop.loadComponentFromURL(url(name), "_blank", 0, (update,))
        rows = opened[name].Sheets.getByName("Board").getCellRangeByName("B2:I9").getDataArray()
        print("".join(str(cell) or "." for row in rows for cell in row), flush=True)
finally:
    desktop.terminate()
    office.wait()
