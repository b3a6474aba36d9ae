<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <SourceProxy name="StationSeriesReader" class="vtkStationSeriesReader"
                 label="Station Series Reader">
      <Documentation short_help="Read measurements at fixed sites.">
        Reads series of measurements at wells, gauges or other fixed sites: a wide table, a long
        table, one file per site, a workbook, or CF netCDF. The output has one point per site, with
        the arrays Site and Value, on one regular time grid. Missing values are NaN. Dates become time since
        the first stamp; the field arrays TimeUnit and TimeOrigin say in what unit and since when.
        Apply the Multiscale Graph filter next.
      </Documentation>

      <StringVectorProperty name="FileName" command="AddFileName" clean_command="ClearFileNames"
                            repeat_command="1" number_of_elements="0" animateable="0"
                            panel_visibility="never">
        <FileListDomain name="files"/>
        <Documentation>One or more tables, workbooks or netCDF files.</Documentation>
      </StringVectorProperty>

      <StringVectorProperty name="SitesFile" label="Sites File" command="SetSitesFile"
                            number_of_elements="1" default_values="">
        <FileListDomain name="files"/>
        <Hints>
          <FileChooser extensions="csv tsv txt rdb xlsx" file_description="Sites tables"/>
        </Hints>
        <Documentation>
          A table of site with x, y and optionally z, or with longitude and latitude. Leave it empty
          if the series carry positions, or if the table lies beside them under a name such as
          sites.csv. Its other columns become point arrays.
        </Documentation>
      </StringVectorProperty>

      <StringVectorProperty name="Sheets" command="AddSheet" clean_command="ClearSheets"
                            repeat_command="1" number_of_elements="0" panel_visibility="advanced">
        <Documentation>
          The sheets of a workbook to read. Empty takes all that hold series, unless two have the
          same site.
        </Documentation>
        <Hints>
          <ShowLabel/>
        </Hints>
      </StringVectorProperty>

      <StringVectorProperty name="ValueColumn" label="Value Column" command="SetValueColumn"
                            number_of_elements="1" default_values="">
        <Documentation>
          The column or netCDF variable to read when several could be meant: its header, the first
          words of that, or its number counted from 1. A name that heads no column is taken as the
          Quantity.
        </Documentation>
      </StringVectorProperty>

      <StringVectorProperty name="Quantity" command="SetQuantity" number_of_elements="1"
                            default_values="" panel_visibility="advanced">
        <Documentation>
          In a table whose rows hold several quantities, the one to read, such as Benzene. Join the
          labels of several columns with semicolons, as in Iron; Dissolved.
        </Documentation>
      </StringVectorProperty>

      <StringVectorProperty name="ForcingColumns" label="Forcing Columns" command="AddForcingColumn"
                            clean_command="ClearForcingColumns" repeat_command="1"
                            number_of_elements="0" panel_visibility="advanced">
        <Documentation>
          Series that drive all sites and have no position, such as rain or pumping. They go into
          the field array Forcing, where the Multiscale Graph filter finds them.
        </Documentation>
        <Hints>
          <ShowLabel/>
        </Hints>
      </StringVectorProperty>

      <IntVectorProperty name="TimeFormat" label="Time Format" command="SetTimeFormat"
                         number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Automatic"/>
          <Entry value="1" text="Day First"/>
          <Entry value="2" text="Month First"/>
          <Entry value="3" text="Year First"/>
          <Entry value="4" text="Spreadsheet Serial"/>
          <Entry value="5" text="Number"/>
        </EnumerationDomain>
        <Documentation>
          How to read the times. Automatic decides from the whole column, and asks for this setting
          where dates such as 01/04/2015 stay ambiguous.
        </Documentation>
      </IntVectorProperty>

      <StringVectorProperty name="TimeColumn" label="Time Column" command="SetTimeColumn"
                            number_of_elements="1" default_values="" panel_visibility="advanced">
        <Documentation>
          The column of times or dates. Empty takes the first with dates, else one headed time.
        </Documentation>
      </StringVectorProperty>

      <DoubleVectorProperty name="TimeStep" label="Time Step" command="SetTimeStep"
                            number_of_elements="1" default_values="0" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          The step of the time grid, in the unit that the report names. Samples within one step give
          their mean. Zero takes the step of the sites that are sampled most often.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="DecimalMark" label="Decimal Mark" command="SetDecimalMark"
                         number_of_elements="1" default_values="0" panel_visibility="advanced">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Automatic"/>
          <Entry value="1" text="Point"/>
          <Entry value="2" text="Comma"/>
        </EnumerationDomain>
        <Documentation>
          What stands before the decimals. Automatic asks for this setting if all numbers are as
          ambiguous as 1,234.
        </Documentation>
      </IntVectorProperty>

      <StringVectorProperty name="MissingValues" label="Missing Values" command="AddMissingValue"
                            clean_command="ClearMissingValues" repeat_command="1"
                            number_of_elements="0" panel_visibility="advanced">
        <Documentation>
          Numbers or texts that stand for a missing value in a table, besides empty cells, words,
          and usual codes such as -9999.
        </Documentation>
        <Hints>
          <ShowLabel/>
        </Hints>
      </StringVectorProperty>

      <StringVectorProperty name="Encoding" command="SetEncoding" number_of_elements="1"
                            default_values="UTF-8" panel_visibility="advanced">
        <Documentation>
          The character encoding of the tables, such as UTF-8, windows-1252 or UTF-16. It matters
          for names with accents.
        </Documentation>
      </StringVectorProperty>

      <StringVectorProperty name="CoordinateSystem" label="Coordinate System" command="SetCoordinateSystem"
                            number_of_elements="1" default_values="">
        <Documentation>
          That of the positions, such as EPSG:25832, for the scale bar, the north arrow and a
          GeoPackage. Nothing is converted. Longitude and latitude without one count as WGS 84.
        </Documentation>
      </StringVectorProperty>

      <StringVectorProperty name="LengthUnit" label="Length Unit" command="SetLengthUnit"
                            number_of_elements="1" default_values="">
        <Documentation>
          The unit of x and y on a local grid, such as m or ft. A Coordinate System has its own.
        </Documentation>
      </StringVectorProperty>

      <StringVectorProperty name="ValueUnit" label="Value Unit" command="SetValueUnit"
                            number_of_elements="1" default_values="">
        <Documentation>
          The unit of the measurements, such as mg/L, for the files that are saved.
        </Documentation>
      </StringVectorProperty>

      <StringVectorProperty name="Report" command="GetReport" information_only="1"
                            number_of_elements="1" default_values="" panel_visibility="default">
        <SimpleStringInformationHelper/>
        <Hints>
          <Widget type="multi_line"/>
        </Hints>
        <Documentation>
          What the reader understood: layout, sites, span, step, gaps, and the names that did not
          match. The field array Report has the same text.
        </Documentation>
      </StringVectorProperty>

      <DoubleVectorProperty name="TimestepValues" information_only="1" repeatable="1">
        <TimeStepsInformationHelper/>
        <Documentation>The times of the grid.</Documentation>
      </DoubleVectorProperty>

      <PropertyGroup label="Sites and Values">
        <Property name="SitesFile"/>
        <Property name="Sheets"/>
        <Property name="ValueColumn"/>
        <Property name="Quantity"/>
        <Property name="ForcingColumns"/>
      </PropertyGroup>
      <PropertyGroup label="Times">
        <Property name="TimeFormat"/>
        <Property name="TimeColumn"/>
        <Property name="TimeStep"/>
      </PropertyGroup>
      <PropertyGroup label="Map and Units">
        <Property name="CoordinateSystem"/>
        <Property name="LengthUnit"/>
        <Property name="ValueUnit"/>
      </PropertyGroup>
      <PropertyGroup label="Text">
        <Property name="DecimalMark"/>
        <Property name="MissingValues"/>
        <Property name="Encoding"/>
      </PropertyGroup>

      <Hints>
        <RepresentationType port="0" view="RenderView" type="Graph Arrows"/>
        <!-- The pattern takes names without a usual extension, as models give their netCDF files. -->
        <ReaderFactory extensions="csv tsv txt dat rdb obs xlsx xlsm nc nc4 cdf CSV TSV TXT DAT RDB OBS XLSX"
                       filename_patterns="*[^.][^.][^.][^.][^.]"
                       file_description="Station series"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
