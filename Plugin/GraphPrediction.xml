<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="GraphPrediction" class="vtkGraphPrediction" label="Graph Prediction">
      <Documentation short_help="Plot measured against predicted values at a site."
                     long_help="Plot what a site measured against what a fitted model predicts.">
        Checks a fit. One Site has Measured and Predicted at the chosen site, and Transported: what
        reaches it from elsewhere. With few sources, Predicted is the fitted curve. With a regression
        among sites, it is the forecast of each value from what came before it. All Sites has a row
        for every sample, and Misfits one for every site. The record may be the fitted one, or
        another from sites of the same names.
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
      <StringVectorProperty name="SiteNames" command="GetSiteNames" information_only="1">
        <StringArrayHelper/>
      </StringVectorProperty>
      <StringVectorProperty name="Site" command="SetSite"
                            number_of_elements="1" default_values="">
        <StringListDomain name="list">
          <RequiredProperties>
            <Property name="SiteNames" function="StringInfo"/>
          </RequiredProperties>
        </StringListDomain>
        <Documentation>
          The site's name, or its point id where sites have no names.
        </Documentation>
      </StringVectorProperty>

      <OutputPort index="0" name="One Site"/>
      <OutputPort index="1" name="All Sites"/>
      <OutputPort index="2" name="Misfits"/>

      <Hints>
        <ShowInMenu category="Multiscale Graph"/>
        <Visibility replace_input="0"/>
        <View port="0" type="XYChartView"/>
        <View port="1" type="None"/>
        <View port="2" type="SpreadSheetView"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
