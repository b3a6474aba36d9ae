<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="GraphForecast" class="vtkGraphForecast" label="Graph Forecast">
      <Documentation short_help="Forecast the concentrations at all wells."
                     long_help="Forecast all wells from today on, with the sources continued or stopped.">
        Carries a record on from its last samples, in absolute values with the background. The
        Forecast Map holds the sites over time: press Play. Forecast is the value at that time, and
        Lower and Upper are its band. LimitTime and LimitDate say when a site first exceeds the
        Limit, and ClearTime and ClearDate when it has fallen below it for good. Curves has one
        column per site, and opens as a chart of those that change most.
      </Documentation>

      <InputProperty name="Input" command="SetInputConnection" port_index="0">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <InputArrayDomain name="points" attribute_type="point"/>
        <Documentation>The record: the same kind of input as Multiscale Graph takes.</Documentation>
      </InputProperty>
      <InputProperty name="Graph" command="SetInputConnection" port_index="1">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkPolyData"/>
        </DataTypeDomain>
        <Documentation>The Local Graph or the Global Graph.</Documentation>
      </InputProperty>

      <StringVectorProperty name="Signal" command="SetInputArrayToProcess"
                            number_of_elements="5" element_types="0 0 0 0 2"
                            default_values=";;;0;" default_values_delimiter=";">
        <ArrayListDomain name="array_list" attribute_type="Scalars" input_domain_name="points"
                         data_type="VTK_DATA_ARRAY">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>The point array that was fitted.</Documentation>
      </StringVectorProperty>
      <IntVectorProperty name="SignalComponent" command="SetSignalComponent"
                         number_of_elements="1" default_values="-1" panel_visibility="advanced">
        <IntRangeDomain name="range" min="-1"/>
        <Documentation>
          Which component of a vector is the signal, counted from 0. -1 takes the magnitude.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="Scenario" command="SetScenario"
                         number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Continue"/>
          <Entry value="1" text="Stop"/>
        </EnumerationDomain>
        <Documentation>
          Continue lets the sources go on at their recent level. Stop ends them at Stop Time.
        </Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="StopTime" command="SetStopTime"
                            number_of_elements="1" default_values="0">
        <Documentation>
          When the sources end, on the record's time axis and not before its end. Zero is the end of
          the record.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Scenario" value="1"/>
        </Hints>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Duration" command="SetDuration"
                            number_of_elements="1" default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          How far past the end of the record to go, in its time unit. Zero goes as far as the record
          is long.
        </Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Limit" command="SetLimit"
                            number_of_elements="1" default_values="0">
        <Documentation>
          A value that matters, such as a drinking water limit. It includes the background. Zero
          stands for none.
        </Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="BandLevel" command="SetBandLevel"
                            number_of_elements="1" default_values="0.9" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0" max="0.999"/>
        <Documentation>
          The probability that bands and intervals are to hold. Zero computes none, which is much
          faster.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="TimestepValues" repeatable="1" information_only="1">
        <TimeStepsInformationHelper/>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="HighestPeak" command="GetHighestPeak" information_only="1"
                            number_of_elements="1" default_values="0">
        <SimpleDoubleInformationHelper/>
      </DoubleVectorProperty>
      <StringVectorProperty name="StrongestCurves" command="GetStrongestCurves" information_only="1">
        <StringArrayHelper/>
        <ResponseDisplayDomain name="display">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ResponseDisplayDomain>
      </StringVectorProperty>

      <OutputPort index="0" name="Forecast Map"/>
      <OutputPort index="1" name="Curves"/>

      <Hints>
        <ShowInMenu category="Multiscale Graph"/>
        <RepresentationType port="0" view="RenderView" type="Graph Arrows"/>
        <View port="1" type="XYChartView"/>
        <Plotable/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
